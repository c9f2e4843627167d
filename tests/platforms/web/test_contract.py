from tests.platforms.contract import PlatformContract


class TestWeb(PlatformContract):
    pass
