from tests.platforms.contract import PlatformContract


class TestSignal(PlatformContract):
    pass
