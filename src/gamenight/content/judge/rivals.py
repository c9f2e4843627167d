"""Looks for another known name that a guess could mean."""

from collections.abc import Iterable

from gamenight.content.judge.forms import ARTICLES, answer_readings, joined, meaning
from gamenight.content.judge.letters import folded

_PUNCTUATION = bytes(
    code for code in range(128) if chr(code) not in "\n+#" and not chr(code).isalnum()
)


def has_rival(texts: Iterable[str], edits: int, names: Iterable[str], own: frozenset[str]) -> bool:
    """Whether a name, other than the answers `own`, is within so many edits of one of the texts."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    names = list(names)
    pool = _roughly_joined(names)
    return any(
        own.isdisjoint(joined(meaning(words)) for words in answer_readings(names[index]))
        for text in texts
        for _, _, index in extract(text, pool, scorer=OSA.distance, score_cutoff=edits, limit=None)
    )


def _roughly_joined(names: list[str]) -> list[str]:
    """Normalises a whole pool at once: name by name, a large one would hold up every game."""
    lines = "\n" + "\n".join([folded(name).replace("\n", " ") for name in names])
    for article in ARTICLES:
        lines = lines.replace(f"\n{article} ", "\n")
    return lines.replace("&", "and").encode().translate(None, _PUNCTUATION).decode().split("\n")[1:]
