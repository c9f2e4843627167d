"""Text as spans, so that each platform escapes it and nobody's words can become markup.

    text("**{winner}** wins! Try `!game {alias}` next.", winner=member, alias="math")

Only the template is markup: `**bold**`, backticks and `{parts}`. Write commands with `!`;
the community's own prefix takes its place when the message is sent.
"""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from gamenight.core.people import Member

Style = Literal["plain", "bold", "code"]


class Span(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    text: str
    style: Style = "plain"
    user: str = ""  # set where the text is that member's name


Text = tuple[Span, ...]
Part = str | int | Member | Text

_TOKEN = re.compile(r"(\*\*|`|\{\w+\})")


@lru_cache(maxsize=2048)
def _pieces(template: str) -> tuple[tuple[str, Style, bool], ...]:
    """Each piece's words or part name, its style, and whether it is a part."""
    pieces: list[tuple[str, Style, bool]] = []
    style: Style = "plain"
    for index, token in enumerate(_TOKEN.split(template)):
        if token in ("**", "`"):
            style = "plain" if style != "plain" else "bold" if token == "**" else "code"
        elif token:
            is_part = index % 2 == 1
            pieces.append((token[1:-1] if is_part else token, style, is_part))
    return tuple(pieces)


def text(template: str, /, **parts: Part) -> Text:
    """Fills a template. The parts are never read as markup."""
    spans: list[Span] = []
    for piece, style, is_part in _pieces(template):
        part = parts[piece] if is_part else piece
        if isinstance(part, tuple):
            spans += part if style == "plain" else [Span(s.text, style, s.user) for s in part]
        elif isinstance(part, Member):
            spans.append(Span(part.name, style, part.id))
        elif spans and spans[-1].style == style and not spans[-1].user:
            spans[-1] = Span(f"{spans[-1].text}{part}", style)
        elif part != "":
            spans.append(Span(str(part), style))
    return tuple(spans)


def as_text(part: Part) -> Text:
    """A part by itself. A string stays as it is written, markup and all."""
    if isinstance(part, tuple):
        return part
    if isinstance(part, Member):
        return (Span(part.name, "plain", part.id),)
    return () if part == "" else (Span(str(part)),)


def joined(separator: str, parts: Iterable[Part]) -> Text:
    """The parts with the separator between them; empty ones are left out."""
    spans: list[Span] = []
    for part in map(as_text, parts):
        if spans and part:
            spans.append(Span(separator))
        spans += part
    return tuple(spans)


def lines(*parts: Part) -> Text:
    return joined("\n", parts)


def paragraphs(*parts: Part) -> Text:
    return joined("\n\n", parts)


def listing(parts: Sequence[Part], last: str = "and") -> Text:
    """`Alice, Bob and Cy`."""
    return joined(f" {last} ", [joined(", ", parts[:-1]), *parts[-1:]])


def plain(spans: Text) -> str:
    return "".join([span.text for span in spans])


def counted(count: int, singular: str, plural: str = "") -> str:
    """`1 win`, `2 wins`."""
    return f"{count} {singular if count == 1 else plural or singular + 's'}"


def duration(seconds: float) -> str:
    """`45 seconds`, `9 minutes 30 seconds`, `2 days 3 hours`: the two largest units."""
    rest = max(1, math.ceil(seconds))
    amounts: list[str] = []
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        amount, rest = divmod(rest, size)
        if amount or amounts:
            amounts.append(counted(amount, unit) if amount else "")
    return " ".join(filter(None, amounts[:2]))
