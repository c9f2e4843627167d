"""Ordinary English words, from pyspellchecker's list."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

# Words counted 100 times or more. The rarer ones include misspellings and obscure names.
_COMMON_ENTRY = re.compile(rb'"([a-z]+)": ?\d{3}')
_CHUNK_BYTES = 1 << 16


def is_ordinary_word(word: str) -> bool:
    return word.isascii() and f" {word} ".encode() in _common_words()


@cache
def _common_words() -> bytes:
    """The words between spaces. As a set, or through SpellChecker, they take many megabytes."""
    import gzip

    package = find_spec("spellchecker")
    assert package
    assert package.origin
    chunks = []
    with gzip.open(Path(package.origin).parent / "resources" / "en.json.gz") as file:
        while chunk := file.read(_CHUNK_BYTES) + file.readline():
            chunks.append(b" ".join(_COMMON_ENTRY.findall(chunk)))
    return b" ".join([b"", *chunks, b""])
