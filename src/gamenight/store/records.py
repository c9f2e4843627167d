"""Wins and losses in duels and craps."""

from collections.abc import Iterable

from gamenight.store.database import Section


class Records(Section):
    def add(self, community: str, game: str, winners: Iterable[str], losers: Iterable[str]) -> None:
        results = [(user, 1, 0) for user in winners] + [(user, 0, 1) for user in losers]
        self._db.run_many(
            "INSERT INTO records (platform, community, game, user_id, wins, losses)"
            " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (platform, community, user_id, game)"
            " DO UPDATE SET wins = records.wins + excluded.wins,"
            " losses = records.losses + excluded.losses",
            [(self._platform, community, game, *result) for result in results],
        )

    def get(self, community: str, user: str, game: str) -> tuple[int, int]:
        row = self._db.one(
            "SELECT wins, losses FROM records"
            " WHERE platform = ? AND community = ? AND user_id = ? AND game = ?",
            (self._platform, community, user, game),
        )
        return (row[0], row[1]) if row else (0, 0)
