import click
import msgspec

from gamenight.cli.options import json_option, with_installation
from gamenight.cli.output import echo_json
from gamenight.operations.data.forgetting import forget
from gamenight.operations.settings_file import Installation
from gamenight.store import file_of


@click.command("forget", epilog="Example: gamenight forget 123456789012345678 --platform discord")
@with_installation
@click.argument("user")
@click.option("--platform", metavar="NAME", help="Needed only if several platforms know the id.")
@click.option("--completely", is_flag=True, help="Also lift their bars and their opt-out.")
@json_option
def command(
    installation: Installation, user: str, platform: str | None, completely: bool, as_json: bool
) -> None:
    """Erase the person with this id for good, also while the bot runs."""
    done = forget(installation, user.strip(), platform and platform.lower(), completely=completely)
    erased = done.erased
    if as_json:
        echo_json({"platform": done.platform, **msgspec.to_builtins(erased), "wiped": done.wiped})
        return
    click.echo(f"Erased {user} on {done.platform}.")
    kept = [f"their bar in community {community}" for community in erased.barred_in]
    kept += ["their opt-out"] if erased.opted_out else []
    if kept:
        click.echo(f"Their id stays with {' and '.join(kept)}; --completely lifts that too.")
    if not done.wiped and file_of(installation.database):
        click.echo(
            "The file was too busy or the disk too full to rebuild it, so traces may remain."
        )
    click.echo("Earlier backups and exports still hold their data.")
