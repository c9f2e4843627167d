"""People's profile names. An empty one makes the host use the name that it knows."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from gamenight.platforms.signal.daemon import Daemon
from gamenight.platforms.signal.rpc import TROUBLE
from gamenight.platforms.signal.wire import PHONE_NUMBER, UUID

LOOKUP_SECONDS = 5  # every chat waits meanwhile
MOST_LOOKED_UP = 20  # at a time
MOST_KEPT = 10_000


class Names:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._known: dict[str, str] = {}

    def of(self, user: str) -> str:
        return self._known.get(user, "")

    def note(self, user: str, name: str) -> None:
        self._known.pop(user, None)
        self._known[user] = "" if PHONE_NUMBER.fullmatch(name) or UUID.fullmatch(name) else name
        if len(self._known) > MOST_KEPT:
            del self._known[next(iter(self._known))]

    async def look_up(self, users: Iterable[str]) -> None:
        """Asks once for each, since the daemon asks Signal every time."""
        unknown = [user for user in dict.fromkeys(users) if user not in self._known]
        if not (asked := unknown[:MOST_LOOKED_UP]):
            return
        with suppress(*TROUBLE):
            async with asyncio.timeout(LOOKUP_SECONDS):
                contacts = await self._daemon.contacts(asked)
            found = {contact.uuid: contact.profile_name for contact in contacts}
            for user in asked:
                self.note(user, found.get(user, ""))
