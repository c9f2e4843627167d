"""Descriptions of pictures and tunes. Rules make these; `media` turns them into bytes."""

from msgspec import Struct


class _Art(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Flag(_Art, frozen=True):
    country: str  # ISO 3166-1 alpha-2


class Outline(_Art, frozen=True):
    country: str
    pin: tuple[float, float] | None = None  # latitude, longitude


class Logo(_Art, frozen=True):
    slug: str  # of Simple Icons


class ClueCard(_Art, frozen=True):
    title: str
    lines: tuple[str, ...] = ()
    emoji: str = ""  # drawn large, above the lines


class Sentence(_Art, frozen=True):
    """Text to be retyped, so it is drawn and cannot be pasted."""

    text: str


class Grid(_Art, frozen=True):
    symbols: tuple[str, ...]  # nine emoji, row by row


class Tune(_Art, frozen=True):
    notes: str  # "C4:1 F#4:0.5 Bb3:1.5 R:1 |": pitch or rest, then beats; "|" is a bar line
    tempo: int  # beats a minute


class Upload(_Art, frozen=True):
    """A picture or clip from the operator's pack, kept in the database under its digest."""

    digest: str
    silhouette: bool = False


class BoardRow(Struct, frozen=True):
    rank: int
    name: str
    score: int
    title: str = ""
    mvp: bool = False
    is_caller: bool = False


class Board(_Art, frozen=True):
    """One page of a leaderboard, or the final standings of a game night."""

    heading: str  # "Weekly leaderboard"
    period: str  # "4 to 10 January 2027"
    unit: tuple[str, str]  # singular and plural: ("win", "wins")
    rows: tuple[BoardRow, ...]  # ten at most
    page: int = 1
    pages: int = 1
    caller: BoardRow | None = None
    footer: str = ""


Art = Flag | Outline | Logo | ClueCard | Sentence | Grid | Tune | Upload | Board


class File(Struct, frozen=True):
    """Drawn art, ready to upload."""

    name: str
    media_type: str
    data: bytes
    alt: str = ""
