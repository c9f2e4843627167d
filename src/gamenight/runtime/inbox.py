"""Group commit: events that arrive while one batch is being stored go together in the next."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence

from gamenight.core.effects import Outgoing
from gamenight.core.events import Event

QUEUE_LIMIT = 2000  # submissions; further ones wait at the door
BATCH_LIMIT = 250  # submissions to a commit

Commit = Callable[[Sequence[Event]], Awaitable[list[list[Outgoing]]]]
Waiting = tuple[Sequence[Event], asyncio.Future[list[Outgoing]]]


class Inbox:
    def __init__(self, commit: Commit) -> None:
        self._commit = commit
        self._room = asyncio.Semaphore(QUEUE_LIMIT)
        self._waiting: deque[Waiting] = deque()
        self.worker: asyncio.Task[None] | None = None  # runs only while there is work

    async def submit(self, events: Sequence[Event]) -> list[Outgoing]:
        """Returns what the events put in the outbox, once that is stored."""
        async with self._room:
            stored: asyncio.Future[list[Outgoing]] = asyncio.get_running_loop().create_future()
            self._waiting.append((events, stored))
            self.worker = self.worker or asyncio.create_task(self._drain())
            return await stored

    async def _drain(self) -> None:
        try:
            while self._waiting:
                size = min(len(self._waiting), BATCH_LIMIT)
                await self._store([self._waiting.popleft() for _ in range(size)])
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
