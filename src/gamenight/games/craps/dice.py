"""Dice that can be checked afterwards, and what a total means."""

import hashlib
import hmac
from typing import Literal

Verdict = Literal["natural", "craps", "point set", "point made", "seven out", "nothing"]

_UNBIASED = 252  # the largest multiple of 6 among a byte's values


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def faces(secret: str, roll: int) -> tuple[int, int]:
    """The two dice of a match's roll, counting from 1."""
    digest = hmac.digest(secret.encode(), str(roll).encode(), "sha256")
    first, second, *_ = (byte % 6 + 1 for byte in digest if byte < _UNBIASED)
    return first, second


def verdict_on(total: int, point: int | None) -> Verdict:
    if point is not None:
        return "point made" if total == point else "seven out" if total == 7 else "nothing"
    return "natural" if total in (7, 11) else "craps" if total in (2, 3, 12) else "point set"
