"""Reads lines on a thread, so that all that have arrived can be committed together."""

import codecs
import os
import queue
import threading

from gamenight.core.events import FRAME_LIMIT

CHUNK = 1 << 17


class LineReader:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._batches: queue.Queue[list[bytes] | None] = queue.Queue(maxsize=4)
        threading.Thread(target=self._read, daemon=True).start()

    def lines(self, patience: float | None) -> list[bytes] | None:
        """Some lines; none if the patience runs out first; None at the end of the input."""
        try:
            return self._batches.get(timeout=patience)
        except queue.Empty:
            return []

    def _read(self) -> None:
        unfinished = b""
        try:
            while chunk := os.read(self._descriptor, CHUNK):
                *lines, unfinished = (unfinished + chunk).split(b"\n")
                # Enough of an overlong line is kept for it to be refused, and no more.
                unfinished = unfinished[: FRAME_LIMIT + 2]
                self._pass_on(lines)
            self._pass_on([unfinished])
        finally:
            self._batches.put(None)

    def _pass_on(self, lines: list[bytes]) -> None:
        if filled := [
            line.removeprefix(codecs.BOM_UTF8).removesuffix(b"\r") for line in lines if line.strip()
        ]:
            self._batches.put(filled)
