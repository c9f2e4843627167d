"""What is known of the account's groups."""

from itertools import count

from gamenight.platforms.signal.daemon import Daemon
from gamenight.platforms.signal.wire import Group


class Groups:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._tickets = count(1)
        self._read_with: dict[str, int] = {}  # so that a late answer does not replace a newer one
        self.known: dict[str, Group] = {}
        self.me = ""  # the bot's own UUID, once it is in a group

    def admins_of(self, chat: str) -> set[str]:
        return self.known[chat].admin_ids if chat in self.known else set()

    async def read_all(self) -> list[Group]:
        """From the daemon's own copy, which it updates before it passes on news of a change."""
        ticket = next(self._tickets)
        groups = await self._daemon.groups()
        listed = {group.id: group for group in groups}
        for chat in {*self.known, *listed}:
            self._note(chat, listed.get(chat), ticket)
        return groups

    async def fetch(self, chat: str) -> Group | None:
        """From Signal itself. None if the bot is not in it."""
        ticket = next(self._tickets)
        group = next(iter(await self._daemon.groups(groupId=chat)), None)
        self._note(chat, group, ticket)
        return group if group and group.is_member else None

    def _note(self, chat: str, group: Group | None, ticket: int) -> None:
        if ticket < self._read_with.get(chat, 0):
            return
        self._read_with[chat] = ticket
        if group is None:
            self.known.pop(chat, None)
            return
        self.known[chat] = group
        for person in group.members:
            if person.uuid and person.number == self._daemon.account:
                self.me = person.uuid
