"""Turns away most wrong guesses by their letters alone: they are the bulk of all messages."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from gamenight.content.judge.forms import LONG_FORMS

# Each mesh is the letters of one accepted text, and how many of them a guess may lack.
Sieve = tuple[tuple[frozenset[str], int], ...]

# A guess can say these without their letters: & for and, st for saint.
_LONG_FORM = re.compile("|".join(LONG_FORMS))


def sieve_for(texts: Iterable[tuple[str, int]]) -> Sieve:
    """A sieve for these texts, each with the number of slips that it allows."""
    meshes = [
        (frozenset(_LONG_FORM.sub("", text)).intersection(ascii_lowercase), slips)
        for text, slips in texts
    ]
    needed: list[tuple[frozenset[str], int]] = []
    for letters, slips in sorted(meshes, key=lambda mesh: (-mesh[1], len(mesh[0]))):
        if not any(len(wider - letters) + slips <= spare for wider, spare in needed):
            needed.append((letters, slips))
    return tuple(needed)


def could_be_right(guess: str, sieve: Sieve) -> bool:
    if not guess.isascii():
        return True
    guess = guess.lower()
    for letters, slips in sieve:  # noqa: SIM110 - any() takes twice as long
        if len(letters.difference(guess)) <= slips:
            return True
    return False
