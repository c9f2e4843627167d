"""The ways in which one message, or one answer, can be read."""

import re
from itertools import pairwise

from gamenight.content.judge import chat
from gamenight.content.judge.letters import split_words
from gamenight.content.judge.numbers import NUMBER_WORDS, ROMAN_NUMERALS, is_number, with_digits

Words = list[str]

ARTICLES = frozenset({"the", "a", "an", "my", "your"})  # riddles answer with "your shadow"
_AFTER_THE_LETTER_A = frozenset({"major", "minor", "sharp", "flat", "positive", "negative"})
_SHORT_FORMS = {
    "&": "and",
    "st": "saint",
    "mt": "mount",
    "dr": "doctor",
    "mr": "mister",
    "jr": "junior",
    "vs": "versus",
    "bros": "brothers",
}
LONG_FORMS = (*_SHORT_FORMS.values(), "street")
_MONTHS = "january february march april may june july august september october november december"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?:(?<= )the )?(\d+)(?:st|nd|rd|th)\b", r"\1"),  # henry the 8th
        (rf"\b(\d\d?) (?:of )?({_MONTHS.replace(' ', '|')})\b", r"\2 \1"),
        (r"(?<=\d) (?:percent|per cent|degrees?)\b", ""),  # as % and ° are ignored
        (r"(?<=[a-z]{2}) [+n] (?=[a-z]{2})", " and "),
        (r" st$", " street"),
    )
]
_SIGNS = {"plus": "+", "positive": "+", "minus": "-", "negative": "-", "sharp": "#"}
_REWRITTEN = NUMBER_WORDS.union(ROMAN_NUMERALS, _SHORT_FORMS, _SIGNS, ["+", "#", "n"])
_NUMBER_ALONE = re.compile(r"[-+−]?[0-9A-Za-z][0-9A-Za-z ,.-]{0,199}")
_WHOLE = re.compile(r"-?\d{1,18}")


def answer_readings(answer: str) -> list[Words]:
    """The answer's words in full, then without a leading article."""
    return _with_and_without_article(split_words(answer))


def guess_readings(guess: str) -> list[Words]:
    """The guess's words in full, then with ever less around them; the barest comes last.

    Every step is kept, because an answer may itself begin like an opener: It's a Wonderful Life.
    """
    words = split_words(chat.without_tags(guess))
    readings = []
    while words and (words[0] in chat.OPENING_WORDS or words[-1] in chat.CLOSING_WORDS):
        shorter = chat.without_aside(" ".join(words)).split()
        if shorter == words:
            break
        readings += _with_and_without_article(words)
        words = shorter
    return readings + _with_and_without_article(words)


def _with_and_without_article(words: Words) -> list[Words]:
    if len(words) < 2 or words[0] not in ARTICLES:
        return [words] if words else []
    is_letter = words[0] == "a" and (words[1] in _AFTER_THE_LETTER_A or len("".join(words)) == 2)
    return [words] if is_letter else [words, words[1:]]


def joined(words: Words) -> str:
    """The words without spaces, except between numbers: 1 2 is not 12."""
    text = "".join(words)
    if len(words) < 2 or text.isalpha():
        return text
    return words[0] + "".join(
        [
            f" {word}" if is_number(last) and word[0].isdigit() else word
            for last, word in pairwise(words)
        ]
    )


def meaning(words: Words) -> Words:
    """The words with numbers, signs and short forms each written one way."""
    if _REWRITTEN.isdisjoint(words) and "".join(words).isalpha():
        return words
    if len(words) == 1 and words[0].isdigit():
        return with_digits(words)
    if len(words) > 1 and words[0] in "+#":  # +5, or a heading's mark
        words = words[1:]
    text = " ".join(with_digits(words))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    first, *rest = text.split()
    if not rest:
        return [first]  # alone, St is not Saint and X is not 10
    rest = [ROMAN_NUMERALS.get(word) or _SIGNS.get(word, word) for word in rest]
    return [_SHORT_FORMS.get(word, word) for word in (first, *rest)]


def whole_number(text: str) -> int | None:
    """The one whole number, of up to 18 digits, that a message states in digits or words."""
    if len(text) <= 18 and text.isdecimal():
        return int(text)
    text = chat.bare_guess(text)
    if not _NUMBER_ALONE.fullmatch(text):
        return None
    words = with_digits(split_words(text.removeprefix("+")))
    if len(words) == 2 and words[0] == "a" and words[1].startswith("100"):  # a hundred
        del words[0]
    return int(words[0]) if len(words) == 1 and _WHOLE.fullmatch(words[0]) else None
