import hashlib
import json

import pytest

from gamenight.cli import main

SECRET = "ab" * 32


def verify(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["verify", *arguments])
    return stopped.value.code


def test_it_needs_no_files_and_forgives_capitals_and_spaces(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert verify(f" {SECRET.upper()} ", "--json") == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["commitment"] == hashlib.sha256(SECRET.encode()).hexdigest()
    assert len(printed["rolls"]) == 20
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("secret", ["", SECRET[1:], SECRET + "a", "z" * 64])
def test_what_is_no_secret_is_refused(secret, capsys):
    assert verify(secret) == 1
    assert "64 hex digits" in capsys.readouterr().err


@pytest.mark.parametrize("rolls", ["-1", "100001", "many"])
def test_a_bad_number_of_rolls_is_refused(rolls, capsys):
    assert verify(SECRET, "--rolls", rolls) == 2
    assert "--rolls" in capsys.readouterr().err
