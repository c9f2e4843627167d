"""Files that hold secrets."""

import os
from pathlib import Path

from gamenight.core.errors import Problem


def write_private(path: Path, content: str) -> None:
    """Only the owner can read it, and a crash leaves either the old file or the new one."""
    draft = path.with_name(f"{path.name}.new")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    except OSError as error:
        raise Problem(
            f"{path} cannot be written ({error.strerror}): check the rights on its folder."
        ) from None
