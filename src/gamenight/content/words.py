"""Words to unscramble, and a screen for what shuffling them might spell."""

import codecs
from functools import cache

from gamenight.content.items import Item
from gamenight.content.tables import rows, table


class Word(Item, frozen=True):
    word: str  # 5 to 9 lower-case letters
    anagrams: tuple[str, ...] = ()  # the other words with the same letters; some are rare


def words() -> tuple[Word, ...]:
    return table("words", Word)


def is_offensive(letters: str) -> bool:
    """Whether a slur or obscenity shows anywhere in these letters, whatever separates them.

    It is meant for shuffles, where a false alarm costs one more shuffle. It is no filter for what
    people write: it objects to "grape" and "class".
    """
    run = "".join(filter(str.isalpha, letters.casefold()))
    return any(fragment in run for fragment in _fragments())


@cache
def _fragments() -> tuple[str, ...]:
    return tuple(codecs.decode(row["rot13"], "rot13") for row in rows("offensive"))
