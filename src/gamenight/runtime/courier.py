"""Empties the outbox: in order within a lane, and every lane beside the others."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from gamenight.core.effects import Outgoing
from gamenight.core.events import Receipt

log = logging.getLogger(__name__)


class Courier:
    def __init__(
        self,
        next_in: Callable[[str], Awaitable[Outgoing | None]],
        deliver: Callable[[Outgoing], Awaitable[Receipt | None]],
        report: Callable[[Receipt], Awaitable[object]],
    ) -> None:
        self._next_in = next_in
        self._deliver = deliver
        self._report = report
        self._stirred: set[str] = set()  # lanes that may hold more than their worker has seen
        self.workers: dict[str, asyncio.Task[None]] = {}  # each runs only while there is work

    def wake(self, lanes: Iterable[str]) -> None:
        for lane in lanes:
            self._stirred.add(lane)
            if lane not in self.workers:
                self.workers[lane] = asyncio.create_task(self._serve(lane))

    async def _serve(self, lane: str) -> None:
        try:
            while lane in self._stirred:
                self._stirred.remove(lane)
                # Each receipt is stored before the next send, so a crash repeats one at most.
                while (outgoing := await self._next_in(lane)) and (
                    receipt := await self._deliver(outgoing)
                ):
                    await self._report(receipt)
        except Exception:
            log.exception("A lane of the outbox stopped; it will be tried again.")
        finally:
            del self.workers[lane]
