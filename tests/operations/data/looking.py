"""Looks at whole databases, and runs the command line."""

from contextlib import closing

from gamenight.store import open_database
from gamenight.store.sqlite import Sqlite
from tests.cli.running import run_command


def every_row(database):
    """By table. It asks the database itself, so that it cannot miss what the product does."""
    if isinstance(database, Sqlite):
        names = database.all("SELECT name FROM sqlite_master WHERE type = 'table'")
    else:
        names = database.all("SELECT tablename::text FROM pg_tables WHERE schemaname = 'gamenight'")
    return {name: database.all(f"SELECT * FROM {name}") for (name,) in names if name != "format"}


def everything(address):
    """In a form that is the same for both kinds of database."""
    with closing(open_database(str(address))) as database:
        rows = every_row(database)
        rows["counters"] = {*rows["counters"], *database.last_ids().items()}
    return {name: set(each) for name, each in rows.items()}


def traces(database, *words):
    """The rows in which any of the words is found, in any case, by table."""
    found = {
        name: [row for row in rows if any(word.lower() in repr(row).lower() for word in words)]
        for name, rows in every_row(database).items()
    }
    return {name: rows for name, rows in found.items() if rows}


class CommandLine:
    def __init__(self, capture):
        self._capture = capture

    def __call__(self, *arguments):
        """What a command that succeeds prints."""
        printed = run_command(self._capture, *arguments)
        assert printed.code == 0, printed.err
        return printed.out

    def refusal(self, *arguments):
        printed = run_command(self._capture, *arguments)
        assert (printed.code, printed.err.count("\n")) == (1, 1), printed
        return printed.err
