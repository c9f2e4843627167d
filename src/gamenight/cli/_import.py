import sys
from pathlib import Path

import click

from gamenight.cli.options import with_installation
from gamenight.cli.progress import counting_rows
from gamenight.operations.data.importing import import_into
from gamenight.operations.settings_file import Installation


@click.command("import", epilog="Example: gamenight import everything.jsonl --db new.db")
@with_installation
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
def command(installation: Installation, file: str) -> None:
    """Fill an empty database from an export or a backup.

    All of it is imported, or nothing. With - for FILE, an export is read from standard input.
    For questions, use `gamenight pack import`.
    """
    source = sys.stdin.buffer if file == "-" else Path(file)
    with counting_rows("Checking, then importing") as progress:
        rows = import_into(installation.database, source, progress)
    click.echo(f"Imported {rows:,} rows. Games in progress carry on when the bot starts.")
