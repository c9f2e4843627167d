import re

import click

from gamenight.cli.options import config_option, db_option, json_option
from gamenight.cli.output import echo_json
from gamenight.core.errors import Problem
from gamenight.games.craps import dice

MOST_ROLLS = 100_000


@click.command("verify", epilog="Example: gamenight verify 9f86d081…0f00a08 --rolls 12")
@click.argument("secret")
@click.option(
    "--rolls",
    type=click.IntRange(0, MOST_ROLLS),
    default=20,
    show_default=True,
    metavar="N",
    help="How many rolls to print.",
)
@json_option
@config_option
@db_option
def command(secret: str, rolls: int, as_json: bool, **_unused: object) -> None:
    """Check a craps match's dice from the secret that was posted at its end.

    It reads no settings and no database, so any player can run it.
    """
    secret = secret.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", secret):
        raise Problem("That is not a dice secret: copy all 64 hex digits after `Dice secret:`.")
    thrown = [dice.faces(secret, roll) for roll in range(1, rolls + 1)]
    if as_json:
        echo_json({"commitment": dice.commitment(secret), "rolls": thrown})
        return
    click.echo(f"Dice commitment: {dice.commitment(secret)}")
    for roll, (first, second) in enumerate(thrown, 1):
        click.echo(f"Roll {roll}: [{first}] [{second}] = {first + second}")
