"""The order in which waiting events are handled, so that a flood holds up only its own chat.

Each chat and each person has a line, and a submission is ready once it heads all of its lines.
The ready ones take turns. Besides:

- A receipt goes at once. There is one at most for each lane of the outbox.
- A `Tick` waits for all that came before it, so that no timer beats a move that was in time.
  It holds up nothing, or each would make everybody wait for the flood.
- Nothing passes a `Disconnected`, a `CaughtUp` or an `Advance`, in either direction.
"""

from collections import OrderedDict, deque
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from gamenight.core.events import Advance, CaughtUp, Disconnected, Event, Joined, Left, Spoken, Tick

Item = TypeVar("Item")

_MOVE = Spoken | Joined | Left
_FENCE = Disconnected | CaughtUp | Advance


class _Entry(Generic[Item]):
    __slots__ = ("follows_all", "is_fence", "item", "lines", "number", "size")

    def __init__(self, number: int, events: Sequence[Event], item: Item) -> None:
        self.number = number
        self.item = item
        self.size = len(events)
        self.lines: dict[str, None] = {}  # a set, but in an order that is the same in every run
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
        self._count = 0
        self._receipts: list[_Entry[Item]] = []
        self._before_fence: OrderedDict[int, _Entry[Item]] = OrderedDict()  # and the fence, last
        self._behind_fence: deque[_Entry[Item]] = deque()
        self._is_fenced = False
        self._lines: dict[str, deque[_Entry[Item]]] = {}
        self._ready: deque[_Entry[Item]] = deque()

    def __bool__(self) -> bool:
        return bool(self._receipts or self._before_fence)

    def add(self, events: Sequence[Event], item: Item) -> None:
        """`item` stands for the events, which stay together."""
        self._count += 1
        entry = _Entry(self._count, events, item)
        self.size += entry.size
        if not (entry.lines or entry.follows_all):
            self._receipts.append(entry)
        elif self._is_fenced:
            self._behind_fence.append(entry)
        else:
            self._line_up(entry)

    def take(self, limit: int) -> list[Item]:
        """All receipts and about `limit` other events, in the order in which they came."""
        taken, self._receipts = self._receipts, []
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
            self._lines.setdefault(name, deque()).append(entry)
        self._promote([entry])

    def _remove(self, entry: _Entry[Item]) -> None:
        del self._before_fence[entry.number]
        heads = {}
        for name in entry.lines:
            line = self._lines[name]
            line.popleft()
            if line:
                heads[line[0].number] = line[0]
            else:
                del self._lines[name]
        self._promote(heads.values())
        if entry.is_fence:
            self._is_fenced = False
            while self._behind_fence and not self._is_fenced:
                self._line_up(self._behind_fence.popleft())

    def _promote(self, entries: Iterable[_Entry[Item]]) -> None:
        for entry in entries:
            if not entry.follows_all and all(self._lines[name][0] is entry for name in entry.lines):
                self._ready.append(entry)
