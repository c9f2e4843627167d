"""The ways of asking that several games share."""

import re
from collections.abc import Iterable, Sequence

from gamenight.content.hints import hint
from gamenight.core.art import ClueCard
from gamenight.core.chance import Chance
from gamenight.core.text import lines
from gamenight.games.quick.puzzles import Picture, Race, Words

WRONG_OPTIONS = 3

_NOT_WORTH_A_HINT = re.compile(r"^(?:the|an?) |[()]")
# A flag, or a symbol with its modifiers and whatever is joined to it.
_EMOJI = re.compile("[🇦-🇿]{2}|.(?:[\ufe0f\u20e3🏻-🏿\U000e0020-\U000e007f]|\u200d.)*")


def name_race(prompt: Words, answers: tuple[str, ...], picture: Picture | None = None) -> Race:
    """A race for a word or a name, with a hint at half time. A number gets no hint."""
    letters = hint(_NOT_WORTH_A_HINT.sub("", answers[0]))
    return Race(prompt=prompt, answers=answers, picture=picture, hint=letters)


def options_for(answer: str, wrong: Iterable[str], chance: Chance) -> tuple[str, ...]:
    """The answer and three of the wrong names. The round shuffles them."""
    others = dict.fromkeys(name for name in wrong if name != answer)
    return (answer, *chance.sample(others, WRONG_OPTIONS))


def card(question: str, title: str, clues: Sequence[str], emoji: str = "") -> Picture:
    """A card of clues, which says the same in its alt text and in its text form."""
    return Picture(
        ClueCard(title, tuple(clues), emoji),
        alt=f"{title}. {spaced(emoji)} {in_sentences(clues)}".replace("  ", " "),
        instead=lines(f"{question} ({title})", spaced(emoji), *(f"• {clue}" for clue in clues)),
    )


def in_sentences(clues: Iterable[str]) -> str:
    return " ".join(clue if clue.endswith((".", "!", "?")) else f"{clue}." for clue in clues)


def spaced(emoji: str) -> str:
    return " ".join(_EMOJI.findall(emoji))
