"""How many replies are still to be had in each place, kept as when all will have grown back."""

from collections.abc import Mapping

from gamenight.store.database import Section

Holder = tuple[str, str]  # a user and the digest of an answer; empty for all of them


class Allowances(Section):
    def get(self, lane: str, user: str, digest: str) -> dict[Holder, float]:
        """Those of the place, of the person, and of this answer to them, if they are in use."""
        rows = self._db.all(
            "SELECT user_id, digest, whole_at FROM allowances"
            " WHERE platform = ? AND lane = ? AND user_id IN ('', ?) AND digest IN ('', ?)",
            (self._platform, lane, user, digest),
        )
        return {(row[0], row[1]): row[2] for row in rows}

    def set(self, lane: str, whole_at: Mapping[Holder, float]) -> None:
        self._db.run_many(
            "INSERT INTO allowances (platform, lane, user_id, digest, whole_at)"
            " VALUES (?, ?, ?, ?, ?) ON CONFLICT (platform, lane, user_id, digest)"
            " DO UPDATE SET whole_at = excluded.whole_at",
            [(self._platform, lane, *holder, at) for holder, at in whole_at.items()],
        )

    def renew(self, lane: str) -> None:
        self._db.run(
            "DELETE FROM allowances WHERE platform = ? AND lane = ?", (self._platform, lane)
        )
