"""Writes spans as Discord's markdown, in which only our own emphasis and pings are markup."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from gamenight.core.text import Span, Style, Text

CONTENT_LIMIT = 2000
_PIECE = 450  # characters that fit a message even if each is escaped or is a surrogate pair

# The library's own escaping leaves mentions, timestamps, links, :emoji: and numbered lists.
_ANYWHERE = re.compile(r"[\\*_~|`\[<]|:(?=//|[\w+-]+:)")
_BLOCK_SIGN = re.compile(r"^(\s*)([>#-])")
_LIST_NUMBER = re.compile(r"^(\s*\d+)\.(?=\s|$)")
_CROWD = re.compile(r"@(?=everyone|here)")


def contents(spans: Text, pings: Collection[str] = ()) -> list[str]:
    """The text as one message or, if it is too long, as several, cut between lines."""
    messages: list[str] = []
    for line in _written_lines(spans, pings):
        if messages and _length(messages[-1]) + 1 + _length(line) <= CONTENT_LIMIT:
            messages[-1] += f"\n{line}"
        else:
            messages.append(line)
    return [message for message in messages if message.strip()] or [""]


def _written_lines(spans: Text, pings: Collection[str]) -> Iterator[str]:
    line: list[Span] = []
    for span in spans:
        first, *others = span.text.split("\n")
        line.append(Span(first, span.style, span.user))
        for words in others:
            yield from _fitted(line, pings)
            line = [Span(words, span.style)]
    yield from _fitted(line, pings)


def _fitted(line: list[Span], pings: Collection[str]) -> Iterator[str]:
    written = _written(line, pings)
    if _length(written) <= CONTENT_LIMIT:
        yield written
        return
    if len(line) == 1:
        words, style = line[0].text, line[0].style
        line = [Span(words[at : at + _PIECE], style) for at in range(0, len(words), _PIECE)]
    for half in (line[: len(line) // 2], line[len(line) // 2 :]):
        yield from _fitted(half, pings)


def _written(line: list[Span], pings: Collection[str]) -> str:
    # Neighbours are escaped as one, so that no markup can form across two spans.
    runs = groupby(
        (span for span in line if span.text),
        lambda span: (span.style, span.user if span.user in pings else ""),
    )
    written = "".join(
        f"<@{pinged}>" if pinged else _styled("".join(span.text for span in run), style)
        for (style, pinged), run in runs
    )
    return _LIST_NUMBER.sub(r"\1\\.", _BLOCK_SIGN.sub(r"\1\\\2", written))


def _styled(words: str, style: Style) -> str:
    if style == "code":  # in which nothing can be escaped
        return "`{}`".format(words.replace("`", "\N{MODIFIER LETTER GRAVE ACCENT}"))
    escaped = _CROWD.sub("@\N{ZERO WIDTH SPACE}", _ANYWHERE.sub(r"\\\g<0>", words))
    return f"**{escaped}**" if style == "bold" else escaped


def _length(content: str) -> int:
    return len(content.encode("utf-16-le", "replace")) // 2
