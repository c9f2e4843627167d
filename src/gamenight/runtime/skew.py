"""Notices a wrong clock. Moves carry the chat server's time, and deadlines this machine's."""

import logging
from collections import deque

from gamenight.core.text import duration

log = logging.getLogger(__name__)

CLOCK_TOLERANCE = 3  # seconds
WITNESSES = 5  # messages in a row, since any one may just have been held up


class SkewWatch:
    def __init__(self, platform: str) -> None:
        self._platform = platform
        self._gaps: deque[float] = deque(maxlen=WITNESSES)
        self._has_warned = False

    def note(self, stamp: float, now: float) -> None:
        """For a message that has just been written, and so not for a backlog."""
        self._gaps.append(now - stamp)
        if self._has_warned or len(self._gaps) < WITNESSES:
            return
        ahead, behind = min(self._gaps), -max(self._gaps)
        if max(ahead, behind) > CLOCK_TOLERANCE:
            self._has_warned = True
            log.warning(
                "%s: this machine's clock seems %s %s, so moves may be misjudged: "
                "switch on its time synchronisation.",
                self._platform,
                duration(max(ahead, behind)),
                "fast, unless messages are held up" if ahead > behind else "slow",
            )
