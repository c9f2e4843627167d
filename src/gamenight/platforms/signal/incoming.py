"""Turns the text of a Signal message into the host's."""

from collections.abc import Callable

from gamenight.core.events import TEXT_LIMIT, Mention
from gamenight.core.people import shown_name
from gamenight.platforms.signal.wire import UUID, DataMessage


def mentioned_in(message: DataMessage) -> list[str]:
    return [each.uuid for each in message.mentions if each.uuid and UUID.fullmatch(each.uuid)]


def spelt_out(
    message: DataMessage, name_of: Callable[[str], str], me: str
) -> tuple[str, tuple[Mention, ...]]:
    """The text with each mention as `@name`. Ranges that overlap or stick out are no mentions."""
    units = (message.message or "")[:TEXT_LIMIT].encode("utf-16-le")
    pieces, mentions, position = [], [], 0
    for each in sorted(message.mentions, key=lambda each: each.start):
        start, end = 2 * each.start, 2 * (each.start + each.length)
        if each.uuid and UUID.fullmatch(each.uuid) and position <= start < end <= len(units):
            name = name_of(each.uuid)
            name = name and shown_name(name)  # the host looks for it in the text
            pieces += [_decoded(units[position:start]), f"@{shown_name(name)}"]
            mentions.append(Mention(each.uuid, name, bot=each.uuid == me))
            position = end
    return "".join([*pieces, _decoded(units[position:])]), tuple(mentions)


def _decoded(units: bytes) -> str:
    return units.decode("utf-16-le", errors="replace")
