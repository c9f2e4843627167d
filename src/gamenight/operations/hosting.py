"""`gamenight run`: one bot on every platform that the settings name."""

import logging
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing

from gamenight.core.platform import Platform
from gamenight.core.settings import Configuration
from gamenight.operations.networks import configured_networks, network
from gamenight.operations.settings_file import Installation
from gamenight.runtime.bot import Bot, run_until_stopped
from gamenight.runtime.logs import log_as_a_bot
from gamenight.store import Database, open_database

log = logging.getLogger(__name__)


def host_until_stopped(installation: Installation) -> None:
    names = configured_networks(installation)
    platforms = [network(name).connect(installation) for name in names]
    with closing(open_database(installation.database, hosting=True)) as database:
        for name in names:
            if name == "discord" and (discord := installation.configuration.general.discord):
                database.occupy(name, discord.shard_ids, discord.shard_count)
            else:
                database.occupy(name)
        log_as_a_bot(installation.configuration.general.log_level, with_activity=True)
        log.info("Starting on %s. Ctrl-C stops the bot.", ", ".join(map(str.title, names)))
        run_until_stopped(serve(database, installation.configuration, platforms))
    log.info("Stopped. Games carry on at the next start.")


async def serve(
    database: Database, configuration: Configuration, platforms: Sequence[Platform]
) -> None:
    """Runs a bot, with `/healthz` and `/metrics` if the settings ask for them."""
    bot = Bot(database, configuration, platforms)
    async with AsyncExitStack() as stack:
        if monitoring := configuration.general.monitoring:
            from gamenight.runtime.monitoring import monitored

            await stack.enter_async_context(monitored(bot, monitoring.port))
        await bot.run()
