"""`gamenight run`: one bot on every platform that the settings name."""

import logging
from contextlib import closing

from gamenight.operations.platforms import configured_networks, network
from gamenight.operations.settings_file import Installation
from gamenight.runtime.bot import Bot, run_until_stopped
from gamenight.store import open_database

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
        log.info("Starting on %s. Ctrl-C stops the bot.", ", ".join(map(str.title, names)))
        run_until_stopped(Bot(database, installation.configuration, platforms).run())
    log.info("Stopped. Games carry on at the next start.")
