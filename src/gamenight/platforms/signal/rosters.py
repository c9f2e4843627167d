"""Finds joins and leaves by comparing member lists, since Signal does not say what changed."""

import asyncio
import secrets

import msgspec

from gamenight.core.events import Joined, Left
from gamenight.core.platform import Link
from gamenight.platforms.signal.groups import Groups
from gamenight.platforms.signal.wire import Group


class _Roster(msgspec.Struct, frozen=True):
    members: frozenset[str]
    invited: frozenset[str]


def _roster(group: Group) -> _Roster:
    return _Roster(frozenset(group.member_ids), frozenset(group.invited_ids))


class Rosters:
    """A dice room's roster is stored, so that nobody comes or goes unnoticed in an outage."""

    def __init__(self, groups: Groups, link: Link) -> None:
        self._groups = groups
        self._link = link
        self._last: dict[str, _Roster] = {}
        self._turn = asyncio.Lock()

    async def start(self, room: Group) -> None:
        async with self._turn:
            await self._store(room.id, _roster(room))

    async def forget(self, room: str) -> None:
        async with self._turn:
            await self._link.remember(f"roster:{room}", None)
            self._last.pop(room, None)

    async def report(self, chat: str) -> None:
        """Tells the host who has come and gone since the last call. To decline is to leave."""
        async with self._turn:
            group = self._groups.known.get(chat)
            if not (group and group.is_member) or (now := _roster(group)) == self._last.get(chat):
                return
            stored = await self._link.recall(f"roster:{chat}")
            before = msgspec.json.decode(stored, type=_Roster) if stored else self._last.get(chat)
            if before and before != now:
                came = now.members - before.members
                went = (before.members | before.invited) - now.members - now.invited
                await self._link.submit(
                    *(Joined(secrets.token_hex(12), chat, user) for user in sorted(came)),
                    *(Left(secrets.token_hex(12), chat, user) for user in sorted(went)),
                )
                if stored:
                    await self._store(chat, now)
            self._last[chat] = now

    async def _store(self, chat: str, roster: _Roster) -> None:
        await self._link.remember(f"roster:{chat}", msgspec.json.encode(roster).decode())
        self._last[chat] = roster
