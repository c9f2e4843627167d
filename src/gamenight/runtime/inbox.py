"""Group commit: events that arrive while one batch is being stored go together in the next."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

from gamenight.core.effects import Outgoing
from gamenight.core.events import Event
from gamenight.runtime.fair_queue import FairQueue

QUEUE_LIMIT = 25_000  # events
BATCH_LIMIT = 250  # events to a commit, receipts aside

Commit = Callable[[Sequence[Event]], Awaitable[list[list[Outgoing]]]]
Waiting = tuple[Sequence[Event], asyncio.Future[list[Outgoing]]]


class Overflow(Exception):
    """A platform was cut off, because too many of its events were waiting."""


class Inbox:
    def __init__(self, commit: Commit) -> None:
        self._commit = commit
        self._cut_off: asyncio.Timeout | None = None
        self.waiting: FairQueue[Waiting] = FairQueue()
        self.worker: asyncio.Task[None] | None = None  # runs only while there is work

    async def submit(self, events: Sequence[Event]) -> list[Outgoing]:
        """Returns what the events put in the outbox, once that is stored."""
        stored: asyncio.Future[list[Outgoing]] = asyncio.get_running_loop().create_future()
        self.waiting.add(events, (events, stored))
        self.worker = self.worker or asyncio.create_task(self._drain())
        if self._cut_off and self.waiting.size > QUEUE_LIMIT:
            self._cut_off.reschedule(0)
            self._cut_off = None
        return await stored

    @asynccontextmanager
    async def until_full(self) -> AsyncIterator[None]:
        """Cancels its body and raises `Overflow` at the limit. What is queued is still handled.

        Most platforms wait for one submission before they read on, and never get there. But a
        gateway that cannot be paused can only be pushed back by hanging up.
        """
        cut_off = self._cut_off = asyncio.timeout(None)
        try:
            async with cut_off:
                yield
        except TimeoutError:
            if cut_off.expired():
                raise Overflow from None
            raise
        finally:
            self._cut_off = None

    async def _drain(self) -> None:
        try:
            while self.waiting:
                await self._store(self.waiting.take(BATCH_LIMIT))
        finally:
            self.worker = None

    async def _store(self, batch: list[Waiting]) -> None:
        try:
            caused = iter(await self._commit([event for events, _ in batch for event in events]))
        except Exception as error:
            for _, stored in batch:
                if not stored.done():
                    stored.set_exception(error)
            return
        for events, stored in batch:
            outgoing = [each for _ in events for each in next(caused)]
            if not stored.done():  # its submitter may have been cancelled
                stored.set_result(outgoing)
