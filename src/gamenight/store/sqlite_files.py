"""Whole SQLite files, read as they are: nothing here migrates one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from gamenight.core.errors import Problem
from gamenight.store.sqlite import APPLICATION_ID, advice_for

MAGIC = b"SQLite format 3\0"

_APPLICATION_ID_AT = slice(68, 72)  # in the file's header


def is_ours(head: bytes) -> bool:
    return head.startswith(MAGIC) and int.from_bytes(head[_APPLICATION_ID_AT]) == APPLICATION_ID


def compact_copy(source: Path, target: Path) -> int:
    """One moment of it, without what was deleted, into an empty file. Returns its version."""
    try:
        with closing(sqlite3.connect(source, isolation_level=None)) as database:
            if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise Problem(f"{source} is not a database of gamenight: name another file.")
            database.execute("VACUUM INTO ?", (str(target),))
        with closing(sqlite3.connect(target)) as copy:
            if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise Problem(f"{source} is damaged: use an earlier backup.")
            return int(copy.execute("PRAGMA user_version").fetchone()[0])
    except sqlite3.Error as error:
        is_damaged = error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        if is_damaged or not advice_for(error):
            raise Problem(f"{source} is damaged or cut short: use an earlier backup.") from None
        raise Problem(
            f"{source} cannot be copied to {target.parent} ({error}): "
            "check the rights on both, and that the disk has free space."
        ) from None
