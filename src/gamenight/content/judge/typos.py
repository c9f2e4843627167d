"""Tells a slip of the fingers from a different answer."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gamenight.content.judge.dictionary import is_ordinary_word
from gamenight.content.judge.forms import ARTICLES, Words, answer_readings, joined, meaning
from gamenight.content.judge.letters import folded

_NUMBERS_AND_SIGNS = re.compile(r"[-+#.\d]+")
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) != "\n")


class Target(NamedTuple):
    """One reading of an answer, and how far from it a guess may be."""

    words: Words
    text: str
    letters: frozenset[str]
    allowance: int


def targets(answer: str) -> list[Target]:
    readings = [meaning(words) for words in answer_readings(answer)]
    if not readings:
        return []
    letters = sum(map(str.isalpha, "".join(readings[-1])))
    allowance = 0 if letters < 5 else 1 if letters < 9 else 2
    return [Target(words, joined(words), frozenset(joined(words)), allowance) for words in readings]


def edits_to(target: Target, words: Words, text: str) -> int | None:
    """How many slips turn the target into the guess; None if slips do not explain it."""
    allowance = target.allowance
    # Most wrong guesses end at these two cheap bounds, before anything is imported.
    if abs(len(text) - len(target.text)) > allowance:
        return None
    if len(target.letters.difference(text)) > allowance:
        return None
    edits = _distance(text, target.text)
    if edits > allowance:
        return None
    if _NUMBERS_AND_SIGNS.findall(text) != _NUMBERS_AND_SIGNS.findall(target.text):
        return None
    return edits


def is_other_word(words: Words) -> bool:
    return len(words) == 1 and is_ordinary_word(words[0])


def has_rival(text: str, edits: int, names: Iterable[str], own: frozenset[str]) -> bool:
    """Whether a name other than the answers `own` is within so many edits of the guess."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    names = list(names)
    near = process.extract(
        text, _roughly_joined(names), scorer=OSA.distance, score_cutoff=edits, limit=None
    )
    return any(
        own.isdisjoint(target.text for target in targets(names[index])) for _, _, index in near
    )


def _roughly_joined(names: list[str]) -> list[str]:
    """Normalises a whole pool at once: name by name, a large one would hold up every game."""
    lines = "\n" + "\n".join([folded(name).replace("\n", " ") for name in names])
    for article in ARTICLES:
        lines = lines.replace(f"\n{article} ", "\n")
    return lines.replace("&", "and").encode().translate(None, _PUNCTUATION).decode().split("\n")[1:]


def _distance(first: str, second: str) -> int:
    from rapidfuzz.distance import OSA

    return OSA.distance(first, second)
