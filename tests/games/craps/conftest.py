import pytest

from tests.games.craps.table import LoadedDice


@pytest.fixture
def dice(monkeypatch):
    return LoadedDice(monkeypatch)
