"""Reads the words that people type after a command, or in a setting."""

import difflib
from collections.abc import Iterable

_COMPARED = 60  # characters, as the time taken grows with their square


def plain_number(typed: str, most_digits: int = 9) -> int | None:
    """Plain digits only: `int` would also take signs, underscores and other scripts."""
    is_number = typed.isascii() and typed.isdigit() and len(typed) <= most_digits
    return int(typed) if is_number else None


def closest(typed: str, known: Iterable[str], count: int = 1) -> list[str]:
    """What a mistyped word may have meant, the likeliest first."""
    return difflib.get_close_matches(typed[:_COMPARED], known, n=count, cutoff=0.5)
