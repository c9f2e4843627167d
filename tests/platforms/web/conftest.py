import pytest

from tests.platforms.web.world import WebWorld


@pytest.fixture
async def make_world(tmp_path):
    worlds = []

    def make(**options):
        worlds.append(WebWorld(tmp_path, **options))
        return worlds[-1]

    yield make
    for world in worlds:
        await world.close()


@pytest.fixture
def world(make_world):
    """As with `--host`: everyone needs a link."""
    return make_world()
