"""The reigning MVPs, and the roles that the bot has given them."""

from collections.abc import Iterable

from msgspec import Struct

from gamenight.store.database import Section


class Mvp(Struct, frozen=True):
    kind: str
    user: str
    role: str  # empty where none goes with it


class Holding(Struct, frozen=True):
    held: bool = False
    failures: int = 0  # of the change that is still to be made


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

    def holdings(self, community: str) -> dict[tuple[str, str], Holding]:
        """By user and role."""
        rows = self._db.all(
            "SELECT user_id, role, held, failures FROM mvp_roles"
            " WHERE platform = ? AND community = ?",
            (self._platform, community),
        )
        return {(user, role): Holding(bool(held), failures) for user, role, held, failures in rows}

    def set_holding(self, community: str, user: str, role: str, holding: Holding) -> None:
        key = (self._platform, community, user, role)
        self._db.run(
            "DELETE FROM mvp_roles"
            " WHERE platform = ? AND community = ? AND user_id = ? AND role = ?",
            key,
        )
        if holding.held or holding.failures:
            self._db.run(
                "INSERT INTO mvp_roles (platform, community, user_id, role, held, failures)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                (*key, int(holding.held), holding.failures),
            )
