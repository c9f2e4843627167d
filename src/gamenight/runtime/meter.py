"""What one platform has done since the process started."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from gamenight.core.events import Event

DELAY_BOUNDS = (0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, float("inf"))  # seconds


class Meter:
    def __init__(self) -> None:
        self.events: Counter[type[Event]] = Counter()
        self.delays = [0] * len(DELAY_BOUNDS)  # how many fell under each bound, and no lower one
        self.total_delay = 0.0

    def stored(self, events: Sequence[Event]) -> None:
        self.events.update(map(type, events))

    def delivered(self, delay: float) -> None:
        self.delays[bisect_left(DELAY_BOUNDS, delay)] += 1
        self.total_delay += max(0, delay)
