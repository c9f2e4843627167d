"""Games from other packages, each found by a new process as a bot would find them."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/authors/writing-a-game.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"`([\w.]+)`[^`\n]*:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL))

BROKEN = {
    "crash": ("raise RuntimeError('no luck')", "RuntimeError: no luck"),
    "quitter": ("raise SystemExit(3)", "SystemExit: 3"),
    "needy": ("import something_missing", "ModuleNotFoundError"),
    "plain": ("GAME = 'a string'", "it must be a QuickGame"),
    "misnamed": (FILES["opposites.py"], "with the alias misnamed"),
    "stop": (FILES["opposites.py"].replace('"opposites"', '"stop"'), "not a command"),
    "math": (FILES["opposites.py"].replace('"opposites"', '"math"'), "its alias math is taken"),
}


def python(site, *arguments):
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=site.parent,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def listed_games(site):
    done = python(site, "-c", "from gamenight.cli import main; main(['games', '--json'])")
    return {game["alias"]: game for game in json.loads(done.stdout)}, done.stderr


def test_the_tutorials_game_is_short():
    assert len(FILES["opposites.py"].splitlines()) < 40


def test_the_tutorials_game_is_installed_listed_and_played(tmp_path):
    uv = shutil.which("uv") or shutil.which("uv", path=ROOT / ".tools/bin")
    if not uv:
        pytest.skip("uv, which builds the example, is missing: run the tests with ./dev pytest")
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    for name in ("opposites.py", "pyproject.toml"):
        (source / name).write_text(FILES[name], encoding="utf-8")
    # The build backend is the project's own, so uv has it in its cache.
    install = [uv, "pip", "install", "--offline", "--no-deps", "--python", sys.executable]
    subprocess.run([*install, "--target", site, source], check=True)
    shutil.rmtree(source)

    games, warnings = listed_games(site)
    assert (games["opposites"]["items"], warnings) == (5, "")

    # The round comes first, so that only the entry point can have supplied the game.
    (tmp_path / "test_opposites.py").write_text(FILES["test_opposites.py"], encoding="utf-8")
    python(site, "-c", "from test_opposites import *; test_a_round(); test_it_conforms()")


def test_plugins_that_fail_to_load_are_reported_and_the_rest_play_on(tmp_path):
    site = tmp_path / "site"
    info = site / "broken-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 1.0\n")
    entries = [f"{alias} = broken_{alias}:GAME" for alias in BROKEN]
    (info / "entry_points.txt").write_text("\n".join(["[gamenight.games]", *entries]))
    for alias, (code, _) in BROKEN.items():
        (site / f"broken_{alias}.py").write_text(code)

    games, warnings = listed_games(site)
    assert set(games) & set(BROKEN) == {"math"}
    assert games["math"]["name"] == "Quick Math"
    for alias, (_, reason) in BROKEN.items():
        assert re.search(f"broken_{alias}:GAME is skipped: .*{reason}", warnings)

    script = (
        "from gamenight.testing import FakeChat; ann = FakeChat().person('Ann');"
        "print(ascii([ann.says('!game crash').text, ann.says('!game random').text]))"
    )
    assert re.search("know that game.*Ann started", python(site, "-c", script).stdout)
