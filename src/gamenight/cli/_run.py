import click

from gamenight.cli.options import with_installation
from gamenight.operations.hosting import host_until_stopped
from gamenight.operations.settings_file import Installation


@click.command("run", epilog="Example: gamenight run --config /etc/gamenight.toml")
@with_installation
def command(installation: Installation) -> None:
    """Host the games on every platform in the settings."""
    host_until_stopped(installation)
