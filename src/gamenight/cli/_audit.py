import click
import msgspec

from gamenight.cli.options import json_option, with_installation
from gamenight.cli.output import echo_json
from gamenight.core.errors import Problem
from gamenight.operations.audit import audit, describe_correction, describe_difference
from gamenight.operations.settings_file import Installation

_MOST_SHOWN = 100


@click.command("audit", epilog="Example: gamenight audit --corrections")
@with_installation
@click.option("--corrections", is_flag=True, help="Also list what admins have corrected, and why.")
@json_option
def command(installation: Installation, corrections: bool, as_json: bool) -> None:
    """Check all coins, XP and wins against the ledger and the rounds."""
    report = audit(installation.database)
    if as_json:
        echo_json({"ok": not report.differences, **msgspec.to_builtins(report)})
    else:
        for logged in report.corrections if corrections else ():
            click.echo(describe_correction(logged))
        for difference in report.differences[:_MOST_SHOWN]:
            click.echo(describe_difference(difference))
        if len(report.differences) > _MOST_SHOWN:
            click.echo("There are more, which --json lists.")
    if report.differences:
        raise Problem(report.verdict)
    if not as_json:
        click.echo(report.verdict)
