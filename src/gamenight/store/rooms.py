"""The private chats that the bot made, or was told to look after."""

from typing import Literal

from msgspec import Struct

from gamenight.store.database import Section


class Room(Struct, frozen=True):
    chat: str
    community: str
    parent: str
    name: str
    last_heard: float
    status: Literal["open", "closing", "closed"] = "open"


class Rooms(Section):
    def get(self, chat: str) -> Room | None:
        row = self._db.one(
            "SELECT chat, community, parent, name, last_heard, status FROM rooms"
            " WHERE platform = ? AND chat = ?",
            (self._platform, chat),
        )
        return Room(*row) if row else None

    def heard(self, chat: str, at: float) -> None:
        self._db.run(
            "UPDATE rooms SET last_heard = ? WHERE platform = ? AND chat = ? AND last_heard < ?",
            (at, self._platform, chat, at),
        )
