"""Writes each number one way, so that numbers of equal value compare equal."""

import re
from decimal import Decimal

_POWERS = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SPELLED = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fourty fifty sixty seventy eighty ninety
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth
    fiftieth sixtieth seventieth eightieth ninetieth hundredth thousandth dozen
"""
NUMBER_WORDS = frozenset([*_SPELLED.split(), *_POWERS])

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx")
# Enough for monarchs, sequels and finals. Higher ones are more often words or initials (mix, DC).
ROMAN_NUMERALS = {
    tens + units: str(10 * ten + unit)
    for ten, tens in enumerate(_ROMAN_TENS)
    for unit, units in enumerate(_ROMAN_UNITS)
    if tens + units not in ("", "l")
}

_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?|-?\d{1,3}(?:\.\d{3}){2,}")
_DECIMAL = re.compile(r"(-?)(\d*)(?:[.,](\d+))?")
_SPACED_GROUPS = re.compile(r"(?<!\S)-?[1-9]\d{0,2}(?: \d{3})+(?!\S)")
_MULTIPLE = re.compile(r"(?<!\S)(-?\d{1,9}(?:\.\d{1,9})?) 1(00|(?:000){1,4})(?!\S)")
_SPOKEN_YEAR = re.compile(r"(?<!\S)(1\d|20) (?:oh (\d)|(\d\d))(?!\S)")
_DOZEN = re.compile(r"^(?:a )?dozen\b")
_SPOKEN_SIGN = re.compile(r"^(?:minus|negative) (?=\d)")


def is_number(word: str) -> bool:
    return word[-1].isdigit()


def with_digits(words: list[str]) -> list[str]:
    """The words with each number in plain digits. Ordinals keep their ending, as in 8th."""
    if len(words) == 1 and words[0].isdigit():
        return [_plain(words[0])]
    text = _SPACED_GROUPS.sub(lambda groups: groups[0].replace(" ", ""), " ".join(words))
    text = " ".join([_plain(word) if is_number(word) else word for word in text.split()])
    if not NUMBER_WORDS.isdisjoint(words):
        text = _read_aloud(text, all_in_words=not any(map(is_number, words)))
    return _SPOKEN_SIGN.sub("-", text).split()


def _plain(number: str) -> str:
    if number.isdigit():
        return number.lstrip("0") or "0"
    if _GROUPED.fullmatch(number):
        number = number.replace("," if "," in number else ".", "")
    parts = _DECIMAL.fullmatch(number)
    if not parts:
        return number.replace(",", " ").replace(".", " ")  # a list, a date or a version
    sign, whole, fraction = parts.groups("")
    return f"{sign}{whole.lstrip('0') or '0'}.{fraction}".rstrip("0").rstrip(".")


def _read_aloud(text: str, *, all_in_words: bool) -> str:
    from text_to_num import alpha2digit  # type: ignore[import-untyped]

    text = _DOZEN.sub("twelve", text)
    text = _MULTIPLE.sub(_multiplied, alpha2digit(text, "en", threshold=0))
    if all_in_words:
        text = _SPOKEN_YEAR.sub(lambda year: f"{year[1]}{year[2] or year[3]:0>2}", text)
    return text


def _multiplied(match: re.Match[str]) -> str:
    return _plain(f"{Decimal(match[1]).scaleb(len(match[2])):f}")
