"""The files that backups and exports go to. They hold secrets, and appear whole or not at all."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gamenight.core.errors import Problem

HEAD = 100  # bytes by which a file's kind is told


def file_of(address: str) -> Path | None:
    """None for a database on a server."""
    return None if "://" in address else Path(address)


@contextmanager
def replacing(target: Path, kind: str, is_earlier: Callable[[bytes], bool]) -> Iterator[Path]:
    """Gives an empty private file, which takes the target's place once it is on the disk."""
    try:
        _refuse_to_destroy(target, kind, is_earlier)
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".gamenight-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            yield draft
            _sync(draft, os.O_RDWR)
            draft.replace(target)
        if os.name == "posix":
            _sync(target.parent, os.O_RDONLY)
    except OSError as error:
        raise Problem(
            f"{target} cannot be written ({error.strerror}): "
            "check the rights on its folder, and that its disk has free space."
        ) from None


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


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
