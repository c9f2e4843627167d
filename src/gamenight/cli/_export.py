import sys
from pathlib import Path

import click

from gamenight.cli.options import with_installation
from gamenight.cli.progress import counting_rows
from gamenight.operations.data.exporting import export
from gamenight.operations.settings_file import Installation


@click.command("export", epilog="Example: gamenight export everything.jsonl")
@with_installation
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
def command(installation: Installation, file: str) -> None:
    """Write all the data as JSON Lines, also while the bot runs.

    It replaces an earlier export of that name. With - for FILE it goes to standard output.
    """
    target = sys.stdout.buffer if file == "-" else Path(file)
    with counting_rows("Exporting") as progress:
        export(installation.database, target, progress)
    if file != "-":
        click.echo(
            f"Exported to {file}. It holds members' data and the bot's secrets: keep it private."
        )
