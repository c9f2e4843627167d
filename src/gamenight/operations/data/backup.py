"""A backup is a SQLite file, whichever kind of database it was made from."""

from contextlib import closing
from pathlib import Path

from gamenight.core.errors import Problem
from gamenight.operations.data.files import replacing
from gamenight.store import contents, file_of, open_database, sqlite_files
from gamenight.store.opening import require_file
from gamenight.store.sqlite import Sqlite


def back_up(address: str, target: Path, progress: contents.Progress = lambda rows: None) -> None:
    """It holds one moment of the database, and does not hold up a running bot."""
    if source := file_of(address):
        _back_up_file(source, target)
        return
    with (
        closing(open_database(address, existing=True)) as server,
        replacing(target, "backup", sqlite_files.is_ours) as draft,
        closing(Sqlite(str(draft))) as copy,
    ):
        copy.run("PRAGMA journal_mode = OFF")  # a draft that fails is thrown away
        with server.snapshot(), copy.transaction():
            contents.copy(server, copy, progress)


def _back_up_file(source: Path, target: Path) -> None:
    require_file(source)
    if source.resolve() == target.resolve():
        raise Problem(f"{target} is the database itself: name another file for its backup.")
    with replacing(target, "backup", sqlite_files.is_ours) as draft:
        sqlite_files.compact_copy(source, draft)
