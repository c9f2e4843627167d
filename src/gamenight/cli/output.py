"""How subcommands print lines, tables and JSON."""

import json
from collections.abc import Sequence

import click

from gamenight.core.people import one_line


def echo(line: str) -> None:
    """In UTF-8 whatever the locale, and also where a file's name is not valid in it."""
    click.echo(line.encode(errors="replace"))


def echo_columns(rows: Sequence[Sequence[str]], sides: str = "") -> None:
    """`sides` has a `<` or a `>` for each column. Without it, all keep left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(map(one_line, row), sides or "<" * len(row), widths, strict=True)
        echo("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())


def echo_json(value: object) -> None:
    echo(json.dumps(value, ensure_ascii=False, indent=2))
