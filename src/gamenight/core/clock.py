"""A clock is anything that returns the present instant, such as `time.time`."""

from collections.abc import Awaitable, Callable

Clock = Callable[[], float]
Sleep = Callable[[float], Awaitable[None]]  # such as `asyncio.sleep`

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class ManualClock:
    """Stands still until it is moved."""

    def __init__(self, now: float) -> None:
        self.now = now

    def __call__(self) -> float:
        return self.now
