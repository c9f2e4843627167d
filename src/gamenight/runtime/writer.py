"""The one thread that touches the database, so that an fsync never stalls the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from gamenight.core.clock import Sleep
from gamenight.store import Database, StoreUnavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_PAUSE = 30


class Writer:
    def __init__(self, database: Database, sleep: Sleep) -> None:
        self._database = database
        self._sleep = sleep
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self.is_failing = False

    async def call(self, job: Callable[[], T]) -> T:
        """Runs a job that makes its own transactions. It is repeated while the database is down."""
        pause = 0.5
        while True:
            try:
                result = await asyncio.get_running_loop().run_in_executor(
                    self._thread, self._database.concurrently, job
                )
            except StoreUnavailable as problem:
                self.is_failing = True
                log.error("%s Trying again in %g s.", problem, pause)
                await self._sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)
            else:
                self.is_failing = False
                return result

    async def transact(self, job: Callable[[], T]) -> T:
        def in_transaction() -> T:
            with self._database.transaction():
                return job()

        return await self.call(in_transaction)

    def close(self) -> None:
        self._thread.shutdown()
