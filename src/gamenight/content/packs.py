"""How an imported pack is named, and laid out so that a draw costs the same at any size."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from gamenight.content.items import Question
from gamenight.content.judge.forms import answer_readings, joined

BUILTIN = "builtin"  # stands for a game's own items wherever a pack can be named
MOST_PILES = 64


class Run(Struct, frozen=True, array_like=True):
    """Neighbouring places in a pack."""

    first: int
    size: int
    hard: bool
    category: str = ""  # folded; empty if they have none, or several


class Layout(Struct, frozen=True):
    order: list[int]  # for each place, the position of its question
    categories: list[Run]
    piles: list[Run]  # cover the pack; they are its categories, unless those are too many


def folded(name: str) -> str:
    """The name of a pack or category, as it is compared."""
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def normal_form(answer: str) -> str:
    """An answer without case, accents, spaces, punctuation or article."""
    readings = answer_readings(answer)
    return joined(readings[-1]) if readings else ""


def lay_out(questions: Sequence[Question]) -> Layout:
    names = {name: folded(name) for name in {question.category for question in questions}}
    kinds = [(question.difficulty == "hard", names[question.category]) for question in questions]
    order = sorted(range(len(kinds)), key=kinds.__getitem__)
    categories = _runs([kinds[position] for position in order])
    if len(categories) <= MOST_PILES:
        return Layout(order, categories, categories)
    return Layout(order, categories, _runs([(kinds[position][0], "") for position in order]))


def _runs(kinds: Sequence[tuple[bool, str]]) -> list[Run]:
    runs, first = [], 0
    for kind, alike in groupby(kinds):
        runs.append(Run(first, sum(1 for _ in alike), *kind))
        first += runs[-1].size
    return runs
