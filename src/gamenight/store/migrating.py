"""The numbered migrations in `migrations/`. `2_name.sql` makes format version 2.

Several files may share a number: together they make that version, one subject each.
"""

import re
from functools import cache
from pathlib import Path

from gamenight.core.errors import Problem


@cache
def _files() -> list[tuple[int, Path]]:
    folder = Path(__file__).with_name("migrations")
    return sorted((int(path.name.split("_")[0]), path) for path in folder.glob("*.sql"))


def latest_version() -> int:
    return _files()[-1][0]


def statements_after(version: int, until: int | None = None) -> list[str]:
    wanted = range(version + 1, (until or latest_version()) + 1)
    scripts = (path.read_text(encoding="utf-8") for number, path in _files() if number in wanted)
    statements = re.sub(r"--.*", "", "\n".join(scripts)).split(";")
    return [statement.strip() for statement in statements if statement.strip()]


def refuse_newer(version: int, name: str) -> None:
    if version > latest_version():
        raise Problem(
            f"The database {name} has format version {version}, from a newer gamenight than "
            f"this one, which reads up to {latest_version()}: upgrade gamenight."
        )
