"""Other ways to write an answer, which are no slips of the fingers."""

import re

from gamenight.content.judge.forms import Words, answer_readings, joined, meaning
from gamenight.content.judge.numbers import NUMBER_WORDS, is_number

_SMALL_WORDS = frozenset({"and", "the"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_BRITISH_AND_AMERICAN = [
    (re.compile(pattern), other)
    for pattern, other in (
        (r"(?<=[a-z]{3})our(?=s?\b)", "or"),
        (r"(?<=[a-z]{3})or(?=s?\b)", "our"),
        (r"(?<=[a-z]{2}[tb])re(?=s?\b)", "er"),
        (r"(?<=[a-z]{2}[tb])er(?=s?\b)", "re"),
        (r"\bgrey", "gray"),
        (r"\bgray", "grey"),
        ("sulph", "sulf"),
        ("sulf", "sulph"),
    )
]
# Each singular ending with its plural.
_ENDINGS = (
    *(("", "s"), ("y", "ies"), ("f", "ves"), ("fe", "ves")),
    *((ending, ending + "es") for ending in ("o", "x", "s", "ch", "sh")),
)
_NOT_THINGS = {f"{word}s" for word in NUMBER_WORDS - {"second"}} | {
    "halves",
    "plus",
    "minus",
    "less",
}


def without_small_words(words: Words) -> str:
    """Trinidad Tobago, Lord of Rings."""
    return joined([words[0], *(word for word in words[1:] if word not in _SMALL_WORDS)])


def spellings(answer: str) -> set[str]:
    """British spelling for American and the reverse, and oe for ö."""
    answer = answer.lower()
    others = {pattern.sub(other, answer) for pattern, other in _BRITISH_AND_AMERICAN}
    others.add(answer.translate(_UMLAUTS))
    return {joined(meaning(words)) for text in others - {answer} for words in answer_readings(text)}


def other_numbers(words: Words) -> dict[str, tuple[str, str]]:
    """What might be the plural or singular of the answer, and the two nouns it would take."""
    *start, noun = words
    nouns = [
        noun.removesuffix(old) + new
        for one, many in _ENDINGS
        for old, new in ((one, many), (many, one))
        if noun.endswith(old)
    ]
    return {
        joined([*start, other]): (noun, other)
        for other in nouns
        if min(len(noun), len(other)) > 2 and not max(noun, other, key=len).endswith("ss")
    }


def counted(words: Words) -> str | None:
    """The number in a guess such as `8 legs`."""
    if len(words) != 2 or not is_number(words[0]):
        return None
    things = words[1]
    is_plural = len(things) > 3 and things[-1] == "s" and things not in _NOT_THINGS
    return words[0] if is_plural or things == "feet" else None
