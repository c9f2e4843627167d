"""Who is barred from the quick games, and who wants to be pinged for automatic ones."""

from typing import Literal

from gamenight.store.database import Section

Name = Literal["barred", "pinged"]


class MemberLists(Section):
    def get(self, community: str, name: Name) -> list[str]:
        rows = self._db.all(
            "SELECT user_id FROM member_lists WHERE platform = ? AND community = ? AND list = ?"
            " ORDER BY user_id",
            (self._platform, community, name),
        )
        return [user for (user,) in rows]

    def add(self, community: str, name: Name, user: str) -> bool:
        """False if they were on it."""
        return bool(
            self._db.run(
                "INSERT INTO member_lists (platform, community, list, user_id)"
                " VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                (self._platform, community, name, user),
            )
        )

    def remove(self, community: str, name: Name, user: str) -> bool:
        """False if they were not on it."""
        return bool(
            self._db.run(
                "DELETE FROM member_lists"
                " WHERE platform = ? AND community = ? AND list = ? AND user_id = ?",
                (self._platform, community, name, user),
            )
        )
