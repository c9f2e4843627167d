"""Chooses the database by its address."""

import os
from pathlib import Path

from gamenight.core.errors import Problem
from gamenight.store.database import Database
from gamenight.store.sqlite import Sqlite


def open_database(address: str, *, hosting: bool = False, existing: bool = False) -> Database:
    """Opens it and brings it up to date. A bot passes `hosting`; other commands work beside it.

    With `existing`, none is made: an empty one at a mistyped address would pass for the bot's.
    """
    if address.startswith(("postgresql://", "postgres://")):
        from gamenight.store.postgres import Postgres

        return Postgres(address, hosting=hosting, existing=existing)
    if file_of(address) is None:  # it is not shown, as it may hold a password
        raise Problem(
            "The database's address is of a kind that gamenight does not know: "
            "name a file, or start it with postgresql://."
        )
    if existing:
        require_file(Path(address))
    return Sqlite(address, hosting=hosting)


def is_missing_file(address: str) -> bool:
    return file_of(address) is not None and not os.path.exists(address)  # noqa: PTH110 (Path's can raise)


def file_of(address: str) -> Path | None:
    """None for a database on a server."""
    return None if "://" in address else Path(address)


def require_file(path: Path) -> None:
    try:
        is_there = path.is_file() and path.stat().st_size > 0
    except OSError as error:
        raise Problem(
            f"The database {path} cannot be reached ({error.strerror}): run this as the bot's user."
        ) from None
    if not is_there:
        raise Problem(
            f"There is no database at {path}: "
            "run this in the bot's folder, or name it with --db or --config."
        )
