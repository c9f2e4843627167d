"""Files that hold secrets. Only the owner can read one, and it appears whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gamenight.core.errors import Problem


def write_private(path: Path, content: str) -> None:
    with private_draft(path) as draft:
        draft.write_text(content, encoding="utf-8")


@contextmanager
def private_draft(target: Path) -> Iterator[Path]:
    """Gives an empty file, which takes the target's place once it is on the disk."""
    with explaining_failure(target):
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".gamenight-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            yield draft
            _sync(draft, os.O_RDWR)
            draft.replace(target)
        if os.name == "posix":
            _sync(target.parent, os.O_RDONLY)


@contextmanager
def explaining_failure(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(
            f"{target} cannot be written ({error.strerror}): "
            "check the rights on its folder, and that its disk has free space."
        ) from None


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
