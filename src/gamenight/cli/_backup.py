from pathlib import Path

import click

from gamenight.cli.options import with_installation
from gamenight.cli.progress import counting_rows
from gamenight.operations.data.backup import back_up
from gamenight.operations.settings_file import Installation


@click.command("backup", epilog="Example: gamenight backup backups/monday.db")
@with_installation
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def command(installation: Installation, file: Path) -> None:
    """Copy the database to a file, also while the bot runs.

    The copy is a SQLite file, even of PostgreSQL, and replaces an earlier backup of that name.
    `gamenight import FILE` restores it.
    """
    with counting_rows("Copying") as progress:
        back_up(installation.database, file, progress)
    click.echo(
        f"Backed up to {file}. It holds members' data and the bot's secrets: keep it private."
    )
