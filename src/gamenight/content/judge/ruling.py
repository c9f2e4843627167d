"""The ruling on one guess."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from gamenight.content.judge import typos as slips
from gamenight.content.judge.chat import bare_guess
from gamenight.content.judge.forms import Words, answer_readings, guess_readings, joined, meaning

Rivals = Callable[[], Iterable[str]]

_ROOM_FOR_OPENERS = 30
_ROOM_TO_SPELL_A_DIGIT = 12


class _Key(NamedTuple):
    """All that is worked out once from an item's answers."""

    spellings: frozenset[str]
    meanings: frozenset[str]  # includes the spellings
    symbols: frozenset[str]  # answers with no letter or digit, such as % or an emoji
    targets: tuple[slips.Target, ...]
    longest_guess: int


def is_right(
    guess: str,
    answers: tuple[str, ...],
    *,
    typos: bool = True,
    spelling: bool = False,
    rivals: Rivals | None = None,
) -> bool:
    """Whether the whole message is one of the answers.

    `typos=False` forgives no slip. `spelling=True` forgives none either, and takes number words
    and Roman numerals as mere letters. `rivals` gives the other names of the same pool, with or
    without these answers, and is called only on a near miss: a guess as close to one is no typo.
    """
    key = _key(answers)
    if len(guess) > key.longest_guess and is_talk(guess, answers):
        return False
    if key.symbols and _as_symbol(guess) in key.symbols:
        return True
    meanings = []
    for words in guess_readings(guess):
        text = joined(words)
        if text in (key.spellings if spelling else key.meanings):
            return True
        if not spelling:
            meant = meaning(words)
            if meant is not words and (text := joined(meant)) in key.meanings:
                return True
            meanings.append((meant, text))
    return typos and _is_typo(meanings, key, rivals)


def is_talk(guess: str, answers: tuple[str, ...]) -> bool:
    """Whether the message is far longer than any answer, and so not a guess."""
    if len(guess) <= _ROOM_FOR_OPENERS:
        return False
    longest = _key(answers).longest_guess
    return len(guess) > longest and (len(guess) > 4 * longest or len(bare_guess(guess)) > longest)


def _is_typo(meanings: list[tuple[Words, str]], key: _Key, rivals: Rivals | None) -> bool:
    near = [
        (edits, text)
        for words, text in meanings
        for target in key.targets
        if (edits := slips.edits_to(target, words, text)) is not None
    ]
    if not near or slips.is_other_word(meanings[-1][0]):
        return False
    edits, text = min(near)
    return rivals is None or not slips.has_rival(text, edits, rivals(), key.meanings)


@lru_cache(maxsize=2048)
def _key(answers: tuple[str, ...]) -> _Key:
    spellings = frozenset(joined(words) for answer in answers for words in answer_readings(answer))
    targets = tuple(target for answer in answers for target in slips.targets(answer))
    symbols = frozenset(_as_symbol(answer) for answer in answers if not answer_readings(answer))
    return _Key(
        spellings=spellings,
        meanings=spellings.union(target.text for target in targets),
        symbols=symbols - {""},
        targets=targets,
        longest_guess=_ROOM_FOR_OPENERS + max(map(_longest_form, answers), default=0),
    )


def _longest_form(answer: str) -> int:
    return 2 * len(answer) + _ROOM_TO_SPELL_A_DIGIT * sum(map(str.isdigit, answer))


def _as_symbol(text: str) -> str:
    return "".join(text.replace("\N{VARIATION SELECTOR-16}", "").split())
