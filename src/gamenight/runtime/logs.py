"""Writes the log so that it can be shown to anyone.

Our own lines are written with care. But an exception's message, or a library's line, may quote
whatever it was handed: a guess, a throw, a token. So of those only the kind and the place are kept.
"""

import logging
import os
import re
import sys
import threading
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

from gamenight.core.activity import activity
from gamenight.core.errors import Problem
from gamenight.core.people import one_line

log = logging.getLogger(__name__)

_PLACEHOLDER = re.compile(r"%(\(\w+\))?[-#0 +]*\d*(\.\d+)?[a-z]")
_LONGEST_CHAIN = 10


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        is_ours = record.name.partition(".")[0] == "gamenight"
        words = one_line(record.getMessage() if is_ours else _outline(record))
        line = f"{self.formatTime(record)} {record.levelname} {words}"
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([line, *_tracebacks(error)])


def log_to_stderr() -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(PrivateFormatter())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("gamenight").setLevel(logging.INFO)
    activity.setLevel(logging.WARNING)


def log_as_a_bot(level: str | None, *, with_activity: bool) -> None:
    """`level` is the setting. `with_activity` decides only where that is left out."""
    logging.getLogger("gamenight").setLevel((level or "info").upper())
    activity.setLevel(logging.NOTSET if level or with_activity else logging.WARNING)
    if level == "error":
        logging.getLogger().setLevel(logging.ERROR)
    sys.excepthook = _log_crash
    threading.excepthook = lambda crash: _log_crash(crash.exc_type, crash.exc_value, None)
    if activity.isEnabledFor(logging.INFO):
        from importlib.metadata import version

        activity.info("gamenight %s, on Python %s.", version("gamenight"), sys.version.split()[0])


def summary(error: BaseException) -> str:
    """What went wrong and where, in one line that is fit for the log."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {_short(frames[-1].filename)}:{frames[-1].lineno}" if frames else ""
    return f"{_kind(error)}{place}"


def _kind(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, Problem):
        return f"{name}: {error}"
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0:
        return f"{name}: {os.strerror(error.errno)}"
    if isinstance(error, ImportError) and error.name:
        return f"{name}: {error.name}"
    codes = (getattr(error, each, None) for each in ("status", "sqlite_errorname", "sqlstate"))
    return next((f"{name}: {code}" for code in codes if code and len(str(code)) < 30), name)


def _tracebacks(error: BaseException | None) -> list[str]:
    """The error's, then those of its causes."""
    lines: list[str] = []
    for depth in range(_LONGEST_CHAIN):
        if error is None:
            break
        lines.append("Caused by:" if depth else "Traceback (most recent call last):")
        lines += [frame.rstrip() for frame in traceback.format_tb(error.__traceback__)]
        lines.append(_kind(error))
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return lines


def _outline(record: logging.LogRecord) -> str:
    """A library's template with only its numbers. A line that came ready-made is left out."""
    place = f"{record.name} ({_short(record.pathname)}:{record.lineno})"
    if not (record.args and isinstance(record.msg, str)):
        return place
    values = iter(record.args if isinstance(record.args, tuple) else ())

    def shown(placeholder: re.Match[str]) -> str:
        value = next(values, None)
        return f"{value:g}" if isinstance(value, int | float) and abs(value) < 1e6 else "…"

    return f"{place}: {_PLACEHOLDER.sub(shown, record.msg)}"


def _short(path: str) -> str:
    return "/".join(Path(path).parts[-2:])


def _log_crash(kind: type[Any], error: BaseException | None, trace: TracebackType | None) -> None:
    log.critical("gamenight has crashed. Nothing that it had stored is lost.", exc_info=error)
