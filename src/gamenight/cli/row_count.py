"""Shows how far a long copy has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


@contextmanager
def counting_rows(doing: str) -> Iterator[Callable[[int], None]]:
    """On a terminal only, in one line that is cleared at the end."""
    done, shown = 0, ""

    def add(rows: int) -> None:
        nonlocal done, shown
        done += rows
        if sys.stderr.isatty():
            shown = f"{doing}: {done:,} rows"
            click.echo(f"\r{shown}", nl=False, err=True)

    try:
        yield add
    finally:
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", nl=False, err=True)
