"""Chooses the database by its address."""

from gamenight.core.errors import Problem
from gamenight.store.database import Database
from gamenight.store.sqlite import Sqlite


def open_database(address: str, *, hosting: bool = False) -> Database:
    """Opens it and brings it up to date. A bot passes `hosting`; other commands work beside it."""
    if address.startswith(("postgresql://", "postgres://")):
        from gamenight.store.postgres import Postgres

        return Postgres(address, hosting=hosting)
    if "://" in address:  # it is not shown, as it may hold a password
        raise Problem(
            "The database's address is of a kind that gamenight does not know: "
            "name a file, or start it with postgresql://."
        )
    return Sqlite(address, hosting=hosting)
