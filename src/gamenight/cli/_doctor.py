import asyncio
from pathlib import Path

import click
import msgspec

from gamenight.cli.options import config_option, db_option, json_option
from gamenight.cli.output import echo_json
from gamenight.core.errors import Problem, SettingsProblem
from gamenight.core.text import counted
from gamenight.operations.doctor import examine
from gamenight.operations.networks import Finding

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@click.command("doctor", epilog="Example: gamenight doctor --json")
@config_option
@db_option
@json_option
def command(config: Path | None, db: str | None, as_json: bool) -> None:
    """Check the settings, the database, tokens and permissions."""
    report = asyncio.run(examine(config, db))
    findings = [
        {"subject": subject, **msgspec.to_builtins(finding)}
        for subject, found in report.items()
        for finding in found
    ]
    problems = [finding for finding in findings if finding["status"] == "problem"]
    if as_json:
        echo_json({"ok": not problems, "findings": findings})
    else:
        for subject, found in report.items():
            _show(subject, found)
    if problems:
        kind = SettingsProblem if problems[0]["subject"] == "settings" else Problem
        raise kind(f"Found {counted(len(problems), 'problem')}: mend as advised, and check again.")
    if not as_json:
        click.echo("Ready for `gamenight run`.")


def _show(subject: str, findings: list[Finding]) -> None:
    click.secho(subject.title(), bold=True)
    for finding in findings:
        status = click.style(f"{finding.status:8}", fg=_COLOURS[finding.status])
        click.echo(f"  {status} {finding.what}")
        if finding.remedy:
            click.echo(f"  {'':8} {finding.remedy}")
