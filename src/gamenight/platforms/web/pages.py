"""The open pages: a queue to each, and a limit on how fast each browser may send."""

import asyncio
from collections.abc import Container, Iterator
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Struct, json

from gamenight.core.clock import Clock
from gamenight.platforms.web.access import Visitor

PAGE_LIMIT = 300
PAGES_PER_BROWSER = 10
QUEUE_LIMIT = 1000  # frames; a page that is further behind is dropped, and starts afresh
BURST = 20  # requests at once
PACE = 0.25  # seconds to a request after that


class Page:
    def __init__(self, socket: web.WebSocketResponse, visitor: Visitor) -> None:
        self.socket = socket
        self.visitor = visitor
        self.is_welcome = False  # until then it is sent nothing
        self._queue: asyncio.Queue[bytes] = asyncio.Queue(QUEUE_LIMIT)

    def send(self, frame: Struct) -> None:
        with suppress(asyncio.QueueFull):
            self._queue.put_nowait(json.encode(frame))

    async def write(self) -> None:
        with suppress(ConnectionError):
            while not self._queue.full():
                await self.socket.send_frame(await self._queue.get(), WSMsgType.TEXT)
            await self.socket.close(code=WSCloseCode.TRY_AGAIN_LATER)


class Pages:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.open: set[Page] = set()
        self._rested_at: dict[str, float] = {}  # when each browser has its whole burst again

    def __iter__(self) -> Iterator[Page]:
        return (page for page in self.open if page.is_welcome)

    def has_room_for(self, visitor: Visitor) -> bool:
        own = sum(page.visitor.browser == visitor.browser for page in self.open)
        return own < PAGES_PER_BROWSER and (len(self.open) < PAGE_LIMIT or visitor.is_admin)

    def send(self, browsers: Container[str], frame: Struct) -> None:
        for page in self:
            if page.visitor.browser in browsers:
                page.send(frame)

    def wait_for(self, browser: str) -> float:
        """Counts a request and returns 0, or returns how long the browser must wait."""
        now = self._clock()
        self._rested_at = {key: at for key, at in self._rested_at.items() if at > now}
        rested_at = self._rested_at.get(browser, now) + PACE
        if rested_at - now > BURST * PACE:
            return rested_at - now - BURST * PACE
        self._rested_at[browser] = rested_at
        return 0
