import logging
import shutil

import pytest

from tests.fixtures import evening
from tests.operations.data.looking import CommandLine


@pytest.fixture
def gamenight(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging, "basicConfig", lambda **options: None)
    level = logging.getLogger("gamenight").level
    yield CommandLine(capsys)
    logging.getLogger("gamenight").setLevel(level)


@pytest.fixture(scope="session")
def _evening_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("evening") / "evening.db"
    evening.play(str(path))[0].close()
    return path


@pytest.fixture
def source(_evening_file, tmp_path):
    """A SQLite file that holds the evening."""
    return shutil.copy(_evening_file, tmp_path / "source.db")
