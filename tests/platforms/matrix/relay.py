"""Stands between the bot and the test server, so that the line can be cut."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._port = port
        self._writers = []
        self._is_cut = False

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._server.close()

    def cut(self):
        self._is_cut = True
        while self._writers:
            self._writers.pop().close()

    def mend(self):
        self._is_cut = False

    async def _serve(self, reader, writer):
        if self._is_cut:
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [writer, far_writer]
        await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))


async def _copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
