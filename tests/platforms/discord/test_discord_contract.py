import pytest

from tests.platforms.contract import PlatformContract


class TestInTheSimulator(PlatformContract):
    @pytest.fixture
    def world(self, sim):
        return sim


class TestOverSockets(PlatformContract):
    @pytest.fixture
    def world(self, wired):
        return wired
