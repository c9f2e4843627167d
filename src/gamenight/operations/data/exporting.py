"""Writes one moment of the whole database as JSON Lines, beside a running bot."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from gamenight.operations.data import lines
from gamenight.operations.data.files import replacing
from gamenight.store import Database, contents, open_database
from gamenight.store.contents import Progress
from gamenight.store.schema import tables


def export(address: str, target: Path | BinaryIO, progress: Progress = lambda rows: None) -> None:
    with closing(open_database(address, existing=True)) as database:
        if isinstance(target, Path):
            with replacing(target, "export", lines.is_export) as draft, draft.open("wb") as file:
                _write(database, file, progress)
        else:
            _write(database, target, progress)


def _write(database: Database, target: BinaryIO, progress: Progress) -> None:
    with database.snapshot():
        target.writelines(lines.encoded(_records(database, progress)))


def _records(database: Database, progress: Progress) -> Iterator[lines.Record]:
    for table in tables().values():
        for rows in contents.read(database, table):
            yield from ((table, row) for row in rows)
            progress(len(rows))
    # Last, as PostgreSQL's sequences are outside the snapshot and must not be behind it.
    for name, last in sorted(database.last_ids().items()):
        yield lines.Counter(name, last)
