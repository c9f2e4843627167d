import pytest

from tests.platforms.contract import PlatformContract

pytestmark = pytest.mark.xdist_group("matrix")


class TestMatrix(PlatformContract):
    """Every room in it is encrypted, and so is every picture."""
