"""Puts a nameless stand-in in one person's place, in a game's state or in a message.

It goes by types and field names, since an id may also be an answer, a throw or a chat's id.
"""

from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from gamenight.core.art import Board
from gamenight.core.messages import Message
from gamenight.core.people import NAMELESS, Member
from gamenight.core.text import Span

T = TypeVar("T")

# Fields that hold bare ids. Beside these, the keys of a game's dicts are ids.
_IDS = {"user", "duellists", "caller", "first_shooter", "shooter_id", "absent", "overruled_by"}
_IMPERSONAL = {"puzzle", "rewards", "attachments"}


class Disguise:
    def __init__(self, user: str, stand_in: str) -> None:
        self._user = user
        self._stand_in = stand_in

    def __call__(self, value: T) -> T:
        return cast(T, self._changed(value, holds_ids=False))

    def _changed(self, value: Any, *, holds_ids: bool) -> Any:
        match value:
            case str() if holds_ids and value == self._user:
                return self._stand_in
            case Member(id=self._user):
                return Member(self._stand_in, NAMELESS)
            case Span(user=self._user):
                return Span(NAMELESS, value.style)
            case Message():
                return self._fields(self._without_pings_or_board(value))
            case Struct():
                return self._fields(value)
            case tuple():
                return tuple(self._changed(each, holds_ids=holds_ids) for each in value)
            case dict():
                return {self._changed(k, holds_ids=True): self(v) for k, v in value.items()}
        return value

    def _fields(self, value: Struct) -> Struct:
        changes = {
            name: self._changed(getattr(value, name), holds_ids=name in _IDS)
            for name in value.__struct_fields__
            if name not in _IMPERSONAL
        }
        return replace(value, **changes)

    def _without_pings_or_board(self, message: Message) -> Message:
        if any(isinstance(attachment.art, Board) for attachment in message.attachments):
            message = message.without_files()
        return replace(message, pings=tuple(user for user in message.pings if user != self._user))
