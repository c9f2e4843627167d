"""The files that backups and exports go to. They hold secrets, and appear whole or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gamenight.core.errors import Problem
from gamenight.runtime.private_files import explaining_failure, private_draft

HEAD = 100  # bytes by which a file's kind is told


@contextmanager
def replacing(target: Path, kind: str, is_earlier: Callable[[bytes], bool]) -> Iterator[Path]:
    """Gives a private draft for the target, unless that is anything but an earlier one."""
    with explaining_failure(target):
        _refuse_to_destroy(target, kind, is_earlier)
    with private_draft(target) as draft:
        yield draft


def _refuse_to_destroy(target: Path, kind: str, is_earlier: Callable[[bytes], bool]) -> None:
    if not target.exists():
        return
    if not target.is_file():
        raise Problem(f"{target} is a folder or a device: name a file.")
    if Path(f"{target.resolve()}-wal").exists():
        raise Problem(f"{target} is a database that is in use: name another file.")
    with target.open("rb") as file:
        head = file.read(HEAD)
    if head and not is_earlier(head):
        raise Problem(f"{target} exists and is no earlier {kind}: name another file.")
