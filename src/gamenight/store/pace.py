"""How lively each chat is, and when its last rounds were."""

from gamenight.community.automatic import SPACING, Pace
from gamenight.store.database import Section


class ChatPace(Section):
    def get(self, chat: str) -> Pace:
        row = self._db.one(
            "SELECT last_start, last_end, unplayed FROM chat_pace WHERE platform = ? AND chat = ?",
            (self._platform, chat),
        )
        return Pace(*row) if row else Pace()

    def set(self, community: str, chat: str, pace: Pace) -> None:
        self._db.run(
            "INSERT INTO chat_pace (platform, chat, community, last_start, last_end, unplayed)"
            " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (platform, chat) DO UPDATE SET"
            " community = excluded.community, last_start = excluded.last_start,"
            " last_end = excluded.last_end, unplayed = excluded.unplayed",
            (self._platform, chat, community, pace.last_start, pace.last_end, pace.unplayed),
        )

    def owner(self, chat: str) -> str | None:
        """The chat's community, if that is known from a round there or from a setting."""
        row = self._db.one(
            "SELECT community FROM chat_pace WHERE platform = ? AND chat = ?",
            (self._platform, chat),
        )
        return str(row[0]) if row else None

    def is_elsewhere(self, chat: str, community: str) -> bool:
        return self.owner(chat) not in (None, community)

    def count_message(self, chat: str, user: str, at: float) -> None:
        """Unless another of theirs was counted too close to it."""
        if not self._db.one(
            "SELECT 1 FROM chatter"
            " WHERE platform = ? AND chat = ? AND at > ? AND at < ? AND user_id = ?",
            (self._platform, chat, at - SPACING, at + SPACING, user),
        ):
            self._db.run(
                "INSERT INTO chatter (platform, chat, at, user_id) VALUES (?, ?, ?, ?)",
                (self._platform, chat, at, user),
            )

    def talk(self, chat: str, since: float) -> tuple[int, int]:
        """The messages that were counted, and the people who wrote them."""
        [(messages, speakers)] = self._db.all(
            "SELECT count(*), count(DISTINCT user_id) FROM chatter"
            " WHERE platform = ? AND chat = ? AND at >= ?",
            (self._platform, chat, since),
        )
        return messages, speakers

    def clear_talk(self, chat: str) -> None:
        self._db.run("DELETE FROM chatter WHERE platform = ? AND chat = ?", (self._platform, chat))
