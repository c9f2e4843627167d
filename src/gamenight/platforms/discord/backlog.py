"""Fetches the moves that were typed while the bot had no session, which Discord does not replay."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import takewhile

import discord

from gamenight.core.events import Posted
from gamenight.core.platform import Link
from gamenight.platforms.discord.incoming import Author, is_from_a_person, posted
from gamenight.platforms.discord.permissions import known_to_lack
from gamenight.platforms.discord.refusals import at_best, is_snowflake

MOST_MESSAGES = 100  # in each chat
OLDEST = timedelta(days=1)  # well within the time for which the host knows a repeat
PATIENCE = 20  # seconds, for all chats together
AT_ONCE = 8

Reading = Callable[[], Awaitable[None]]


class Backlog:
    def __init__(self, client: discord.Client, link: Link) -> None:
        self._client = client
        self._link = link

    async def hand_over(self, shard: int) -> None:
        """For the chats with running games that this shard hears."""
        in_play = await self._link.in_play()
        chats = [chat for id_ in in_play.chats if (chat := self._readable(id_, shard))]
        readings: list[Reading] = [partial(self._read, chat) for chat in chats]
        readings += [partial(self._read_dms, int(user)) for user in in_play.users if shard == 0]
        # No request is cancelled: one that is waiting out a global rate limit would leave the
        # library holding back all others for good.
        readers = asyncio.gather(*(_work_off(readings) for _ in range(AT_ONCE)))
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(readers), PATIENCE)
        readings.clear()

    def _readable(self, chat: str, shard: int) -> discord.abc.Messageable | None:
        # A thread that is not cached is archived, so nobody has written in it lately.
        channel = self._client.get_channel(int(chat)) if is_snowflake(chat) else None
        if not isinstance(channel, discord.abc.Messageable):
            return None
        barred = known_to_lack(self._client, int(chat), ("view_channel", "read_message_history"))
        return None if barred or channel.guild.shard_id != shard else channel

    async def _read_dms(self, user: int) -> None:
        with at_best("Opening a DM for missed messages"):
            await self._read(await self._client.create_dm(discord.Object(user)))

    async def _read(self, channel: discord.abc.Messageable) -> None:
        with at_best("Fetching missed messages"):
            await self._link.submit(*await self._missed_in(channel))

    async def _missed_in(self, channel: discord.abc.Messageable) -> list[Posted]:
        """The bot posts only while it hears, so all that it missed follows its own last message."""
        assert self._client.user
        bot_id, cutoff = self._client.user.id, discord.utils.utcnow() - OLDEST
        newest_first = [message async for message in channel.history(limit=MOST_MESSAGES)]
        missed = takewhile(lambda m: m.author.id != bot_id and m.created_at > cutoff, newest_first)
        authors: dict[int, Author] = {}
        events = []
        for message in filter(is_from_a_person, missed):
            if message.author.id not in authors:
                authors[message.author.id] = await _with_roles(message)
            events.append(posted(message, authors[message.author.id], bot_id))
        return events[::-1]


async def _work_off(readings: list[Reading]) -> None:
    while readings:
        await readings.pop()()


async def _with_roles(message: discord.Message) -> Author:
    """A fetched message says nothing of its author's nickname and roles."""
    if message.guild:
        with suppress(discord.NotFound):
            return await message.guild.fetch_member(message.author.id)
    return message.author
