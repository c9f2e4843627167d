import click

from gamenight.cli.options import json_option, with_installation
from gamenight.cli.output import echo_columns, echo_json
from gamenight.operations.games import installed_games
from gamenight.operations.settings_file import Installation


@click.command("games", epilog="Example: gamenight games --json")
@with_installation
@json_option
def command(installation: Installation, as_json: bool) -> None:
    """List the games, each with the number of items that it comes with."""
    games = installed_games()
    if as_json:
        echo_json([game._asdict() for game in games])
        return
    rows = [("Command", "Game", "Kind", "Seconds", "Items")]
    for game in games:
        items = "generated" if game.seconds else ""
        items = items if game.items is None else f"{game.items:,}"
        rows.append((game.command, game.name, game.kind, str(game.seconds or ""), items))
    echo_columns(rows, "<<<>>")
