import asyncio
import shlex
import signal
import sys
from pathlib import Path

import click

from gamenight.cli.options import asking, config_option, db_option
from gamenight.operations.networks import NETWORKS
from gamenight.operations.setting_up import set_up
from gamenight.operations.settings_file import DEFAULT_PATH


class _Terminal:
    def tell(self, words: str) -> None:
        click.echo(words)

    def ask(self, question: str, *, default: str | None = None, secret: bool = False) -> str:
        # asyncio's own handler would hold back Ctrl-C until the question had been answered.
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with asking("run `gamenight init` in a terminal"):
                hidden = secret and sys.stdin.isatty()
                answer = click.prompt(question, default, hidden, show_default=bool(default))
        finally:
            signal.signal(signal.SIGINT, handler)
        return str(answer).strip()


@click.command("init", epilog="Example: gamenight init --platform discord")
@config_option
@db_option
@click.option(
    "--platform",
    "platforms",
    type=click.Choice(NETWORKS, case_sensitive=False),
    multiple=True,
    help="Set this one up, without asking which. May be repeated.",
)
def command(config: Path | None, db: str | None, platforms: tuple[str, ...]) -> None:
    """Write a settings file, by asking a few questions."""
    path = config or DEFAULT_PATH
    steps = asyncio.run(set_up(path, db, platforms, _Terminal()))
    named = f" --config {shlex.quote(str(config))}" if config else ""
    steps.append(f"Check everything with: gamenight doctor{named}")
    steps.append(f"Start the bot with: gamenight run{named}")
    click.echo(f"\nWrote {path}. Next:")
    for number, step in enumerate(steps, 1):
        click.echo(f"{number}. {step}")
