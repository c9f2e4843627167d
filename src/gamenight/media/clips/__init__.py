"""The sound formats whose tags we can remove without decoding the sound.

Each module keeps only the parts that it knows to be sound, rather than hunting for tags. Its
`strip` raises ValueError, IndexError or struct.error for a damaged file, and its `vary` makes a
stripped clip's bytes depend on a salt.
"""

from collections.abc import Callable
from typing import NamedTuple

from gamenight.media.clips import m4a, mp3, ogg, wav
from gamenight.media.clips.mp3 import without_id3

__all__ = ["format_of", "without_id3"]


class Format(NamedTuple):
    name: str
    extension: str
    matches: Callable[[bytes], bool]
    strip: Callable[[bytes], bytes]
    vary: Callable[[bytes, int], bytes]


_FORMATS = (
    Format("Ogg", "ogg", ogg.matches, ogg.strip, ogg.vary),
    Format("WAV", "wav", wav.matches, wav.strip, wav.vary),
    Format("M4A", "m4a", m4a.matches, m4a.strip, m4a.vary),
    Format("MP3", "mp3", mp3.matches, mp3.strip, mp3.vary),  # last: it has no signature
)


def format_of(data: bytes) -> Format | None:
    return next((each for each in _FORMATS if each.matches(data)), None)
