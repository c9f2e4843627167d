"""Shows how far long work has come, on standard error and only on a terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

import click


@contextmanager
def bar(label: str, length: int) -> Iterator[Callable[[int], None]]:
    """Yields what advances it."""
    with click.progressbar(
        length=length, label=label, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as shown:
        yield shown.update


@contextmanager
def late_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar whose length is known only when the work has begun."""
    with ExitStack() as stack:
        advance, shown = None, 0

        def show(done: int, total: int) -> None:
            nonlocal advance, shown
            advance = advance or stack.enter_context(bar(label, total))
            advance(done - shown)
            shown = done

        yield show


def watch_files(names: Sequence[str]) -> Iterator[str]:
    with bar("Cleaning files", len(names)) as advance:
        for name in names:
            yield name
            advance(1)


@contextmanager
def counting_rows(doing: str) -> Iterator[Callable[[int], None]]:
    """For work of unknown length: one line, which is cleared at the end."""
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
