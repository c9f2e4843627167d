"""Finds servers, also those that this process's gateway does not hear."""

from collections.abc import AsyncIterator
from typing import NamedTuple

import discord


class Server(NamedTuple):
    guild: discord.Guild
    me: discord.Member
    channels: list[discord.abc.GuildChannel]


async def server(client: discord.Client, guild_id: int) -> Server:
    guild = client.get_guild(guild_id)
    if guild and not guild.unavailable and guild.me:
        return Server(guild, guild.me, list(guild.channels))
    assert client.user
    guild = await client.fetch_guild(guild_id, with_counts=False)
    me = await guild.fetch_member(client.user.id)
    return Server(guild, me, list(await guild.fetch_channels()))


async def servers(client: discord.Client, limit: int | None = None) -> AsyncIterator[Server]:
    async for listed in client.fetch_guilds(limit=limit, with_counts=False):
        yield await server(client, listed.id)
