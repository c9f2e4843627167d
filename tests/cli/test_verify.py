import hashlib
import json

import pytest

from tests.cli.running import run_command

SECRET = "ab" * 32


def test_it_needs_no_files_and_forgives_capitals_and_spaces(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ran = run_command(capsys, "verify", f" {SECRET.upper()} ", "--json")
    assert ran.code == 0
    printed = json.loads(ran.out)
    assert printed["commitment"] == hashlib.sha256(SECRET.encode()).hexdigest()
    assert len(printed["rolls"]) == 20
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("secret", ["", SECRET[1:], SECRET + "a", "z" * 64])
def test_what_is_no_secret_is_refused(secret, capsys):
    ran = run_command(capsys, "verify", secret)
    assert ran.code == 1
    assert "64 hex digits" in ran.err


@pytest.mark.parametrize("rolls", ["-1", "100001", "many"])
def test_a_bad_number_of_rolls_is_refused(rolls, capsys):
    ran = run_command(capsys, "verify", SECRET, "--rolls", rolls)
    assert ran.code == 2
    assert "--rolls" in ran.err
