"""Chooses the database by its address."""

from gamenight.store.database import Database
from gamenight.store.sqlite import Sqlite


def open_database(address: str, *, hosting: bool = False) -> Database:
    """Opens it and brings it up to date. A bot passes `hosting`; other commands work beside it."""
    return Sqlite(address, hosting=hosting)
