"""The order in which waiting events are handled, so that a flood holds up only its own chat.

Each chat and each person has a line, and a submission is ready once it heads all of its lines.
The ready ones take turns. Besides:

- A receipt goes at once. There is one at most for each lane of the outbox.
- A `Tick` waits for all that came before it, so that no timer beats a move that was in time.
  It holds up nothing, or each would make everybody wait for the flood.
- Nothing passes a `Disconnected`, a `CaughtUp` or an `Advance`, in either direction.
"""

from collections import OrderedDict, defaultdict, deque
from collections.abc import Sequence
from itertools import count
from typing import Generic, TypeVar

from gamenight.core.events import Advance, CaughtUp, Disconnected, Event, Joined, Left, Spoken, Tick

Item = TypeVar("Item")

_MOVE = Spoken | Joined | Left
_FENCE = Disconnected | CaughtUp | Advance


class _Entry(Generic[Item]):
    __slots__ = ("blocked_in", "follows_all", "is_fence", "item", "lines", "number", "size")

    def __init__(self, number: int, events: Sequence[Event], item: Item) -> None:
        self.number = number
        self.item = item
        self.size = len(events)
        self.lines: dict[str, None] = {}  # a set, but in an order that is the same in every run
        self.blocked_in = 0  # so many of those lines have someone ahead of it
        self.follows_all = self.is_fence = False
        for event in events:
            if isinstance(event, _MOVE):
                self.lines[f"user:{event.user}"] = None
                if event.chat:
                    self.lines[f"chat:{event.chat}"] = None
            elif isinstance(event, Tick):
                self.follows_all = True
            elif isinstance(event, _FENCE):
                self.follows_all = self.is_fence = True


class FairQueue(Generic[Item]):
    def __init__(self) -> None:
        self.size = 0  # in events
        self._numbers = count()
        self._arrivals: list[tuple[Sequence[Event], Item]] = []
        self._before_fence: OrderedDict[int, _Entry[Item]] = OrderedDict()  # and the fence, last
        self._behind_fence: deque[_Entry[Item]] = deque()
        self._is_fenced = False
        self._lines: defaultdict[str, deque[_Entry[Item]]] = defaultdict(deque)
        self._ready: deque[_Entry[Item]] = deque()

    def __bool__(self) -> bool:
        return bool(self._arrivals or self._before_fence)

    def add(self, events: Sequence[Event], item: Item) -> None:
        """`item` stands for the events, which stay together."""
        self._arrivals.append((events, item))
        self.size += len(events)

    def take(self, limit: int) -> list[Item]:
        """All receipts and about `limit` other events, in the order in which they came."""
        arrivals, self._arrivals = self._arrivals, []
        if self.size <= limit and not self._before_fence:  # as nearly always, nobody has to wait
            self.size = 0
            return [item for _, item in arrivals]
        taken = []
        for events, item in arrivals:
            entry = _Entry(next(self._numbers), events, item)
            if not (entry.lines or entry.follows_all):
                taken.append(entry)
            elif self._is_fenced:
                self._behind_fence.append(entry)
            else:
                self._line_up(entry)
        while limit > 0 and self._before_fence:
            oldest = next(iter(self._before_fence.values()))
            entry = oldest if oldest.follows_all else self._ready.popleft()
            self._remove(entry)
            taken.append(entry)
            limit -= entry.size
        self.size -= sum(entry.size for entry in taken)
        return [entry.item for entry in sorted(taken, key=lambda entry: entry.number)]

    def _line_up(self, entry: _Entry[Item]) -> None:
        self._before_fence[entry.number] = entry
        self._is_fenced = entry.is_fence
        for name in entry.lines:
            line = self._lines[name]
            entry.blocked_in += bool(line)
            line.append(entry)
        self._offer(entry)

    def _remove(self, entry: _Entry[Item]) -> None:
        del self._before_fence[entry.number]
        for name in entry.lines:
            line = self._lines[name]
            line.popleft()
            if line:
                line[0].blocked_in -= 1
                self._offer(line[0])
            else:
                del self._lines[name]
        if entry.is_fence:
            self._is_fenced = False
            while self._behind_fence and not self._is_fenced:
                self._line_up(self._behind_fence.popleft())

    def _offer(self, entry: _Entry[Item]) -> None:
        if not (entry.blocked_in or entry.follows_all):
            self._ready.append(entry)
