"""Splits anyone's text into letters that we can draw, and puts them in reading order."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from gamenight.media import assets, fonts

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"  # not spaces to Unicode, but nothing to the eye
_PLAIN_SIGNS = "©®™"  # their emoji are black, whatever the colour of the text
_MOST_ACCENTS = 2  # a taller stack would reach into the next row
_MOST_MARKS = 5


class Letter(NamedTuple):
    """A character with its marks, or an emoji, which has no font."""

    text: str
    font: Path | None


class Run(NamedTuple):
    text: str
    font: Path | None
    level: int  # of the Unicode bidirectional algorithm: odd runs read from right to left


def split(text: str) -> list[Letter]:
    """The letters of one line. What no font has is left out."""
    text = _tidy(text)
    letters: list[Letter] = []
    position = 0
    while position < len(text):
        symbol = assets.emoji_at(text, position)
        if symbol and symbol not in _PLAIN_SIGNS:
            letters.append(Letter(symbol, None))
            position += len(symbol)
        else:
            for character in _drawable(text[position]):
                _add(letters, character)
            position += 1
    return letters


def missing(text: str) -> str:
    """The visible characters that `split` would leave out."""
    return "".join(
        character
        for character in _tidy(text)
        if unicodedata.category(character)[0] not in "MZ"
        and unicodedata.category(character) != "Cf"
        and not (_drawable(character) or assets.emoji_at(character, 0))
    )


def _tidy(text: str) -> str:
    text = "".join(" " if each in _BLANKS else each for each in text if each != assets.EMOJI_STYLE)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _drawable(character: str) -> str:
    if character in _JOINERS:
        return character
    if unicodedata.category(character).startswith("C"):
        return ""
    if fonts.font_for(character):
        return character
    plain = unicodedata.normalize("NFKC", character)  # 𝓩𝓸𝓮 becomes Zoe
    return "".join(each for each in plain if fonts.font_for(each))


def _add(letters: list[Letter], character: str) -> None:
    last = letters[-1] if letters else Letter("", None)
    category = unicodedata.category(character)
    if category.startswith("M") or character in _JOINERS:
        most = _MOST_ACCENTS if "\u0300" <= character <= "\u036f" else _MOST_MARKS
        if last.font and len(last.text) <= most and character not in last.text:
            marked = last.text + character
            if font := (last.font if character in _JOINERS else fonts.font_for(marked)):
                letters[-1] = Letter(marked, font)
    else:
        letters.append(Letter(character, fonts.font_for(character)))


def runs(letters: Sequence[Letter]) -> list[Run]:
    """Stretches of one font and direction, from left to right. Each emoji is a run of its own."""
    found: list[Run] = []
    levelled = zip(letters, _levels(letters), strict=True)
    for (font, level), group in groupby(levelled, lambda pair: (pair[0].font, pair[1])):
        texts = [letter.text for letter, _ in group]
        found += [Run(text, font, level) for text in (["".join(texts)] if font else texts)]
    for level in (2, 1):
        found = _reversed_from(level, found)
    return found


def _reversed_from(level: int, line: list[Run]) -> list[Run]:
    ordered: list[Run] = []
    for deep, group in groupby(line, lambda run: run.level >= level):
        ordered += list(group)[:: -1 if deep else 1]
    return ordered


def _levels(letters: Sequence[Letter]) -> Iterator[int]:
    """The implicit part of the bidirectional algorithm; explicit controls are never obeyed."""
    kinds = [unicodedata.bidirectional(letter.text[0]).replace("AL", "R") for letter in letters]
    base = next((kind for kind in kinds if kind in ("L", "R")), "L")
    before = base
    for index, kind in enumerate(kinds):
        if kind in ("L", "R"):
            side = before = kind
        elif _in_number(kinds, index):
            yield 2 if "R" in (base, before) else 0
            continue
        else:
            after = next((each for each in kinds[index:] if each in ("L", "R", "EN", "AN")), base)
            side = before if after in (before, "EN", "AN") else base
        yield 1 if side == "R" else 2 if base == "R" else 0


def _in_number(kinds: list[str], index: int) -> bool:
    digits = ("EN", "AN")
    if kinds[index] == "CS" and 0 < index < len(kinds) - 1:  # the point in 3.5
        return kinds[index - 1] in digits and kinds[index + 1] in digits
    return kinds[index] in digits
