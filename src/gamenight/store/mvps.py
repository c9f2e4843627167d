"""The reigning MVPs, and the changes of their roles that wait for another try."""

from collections.abc import Iterable

from msgspec import Struct

from gamenight.store.database import Section


class Mvp(Struct, frozen=True):
    kind: str
    user: str
    role: str  # empty where the bot gave none


class Mvps(Section):
    def get(self, community: str) -> list[Mvp]:
        rows = self._db.all(
            "SELECT kind, user_id, role FROM mvps WHERE platform = ? AND community = ?"
            " ORDER BY kind, user_id",
            (self._platform, community),
        )
        return [Mvp(*row) for row in rows]

    def set(self, community: str, kind: str, users: Iterable[str], role: str) -> None:
        key = (self._platform, community, kind)
        self._db.run("DELETE FROM mvps WHERE platform = ? AND community = ? AND kind = ?", key)
        self._db.run_many(
            "INSERT INTO mvps (platform, community, kind, user_id, role) VALUES (?, ?, ?, ?, ?)",
            [(*key, user, role) for user in users],
        )

    def add_retry(self, community: str, user: str, role: str, failures: int) -> None:
        self._db.run(
            "INSERT INTO role_retries (platform, community, user_id, role, failures)"
            " VALUES (?, ?, ?, ?, ?) ON CONFLICT (platform, community, user_id, role)"
            " DO UPDATE SET failures = excluded.failures",
            (self._platform, community, user, role, failures),
        )

    def take_retries(self, community: str) -> list[tuple[str, str, int]]:
        """Each one's user, role and failures so far."""
        return sorted(
            self._db.all(
                "DELETE FROM role_retries WHERE platform = ? AND community = ?"
                " RETURNING user_id, role, failures",
                (self._platform, community),
            )
        )
