"""Finds the files with secrets that other users of the machine can read."""

import os
import re
import shlex
import stat
from collections.abc import Iterator
from pathlib import Path

from gamenight.operations.networks import Finding
from gamenight.operations.settings_file import Installation
from gamenight.store import file_of

_PASSWORD_IN_ADDRESS = re.compile(r"://[^/]*:[^/]*@|[?&]password=")


def exposed(installation: Installation) -> Iterator[Finding]:
    """Matrix looks after its own folder."""
    for path, secret in _files_with_secrets(installation):
        if os.name == "posix" and _others_can_read(path):
            yield Finding(
                "warning",
                f"Other users can read {path}, which holds {secret}.",
                f"Run: chmod 600 {shlex.quote(str(path))}",
            )


def _files_with_secrets(installation: Installation) -> Iterator[tuple[Path, str]]:
    settings = installation.configuration.general
    if _PASSWORD_IN_ADDRESS.search(settings.database):
        yield installation.settings_path, "the database's password"
    if settings.discord and settings.discord.token_file:
        yield installation.path(settings.discord.token_file), "the Discord token"
    if file_of(installation.database):
        for ending in ("", "-wal"):
            yield Path(installation.database + ending), "the throws and answers of running games"


def _others_can_read(path: Path) -> bool:
    try:
        return bool(path.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH))
    except OSError:
        return False
