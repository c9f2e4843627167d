"""What a member has beside their scores: streaks, best games, a title and purchases."""

from collections.abc import Mapping

from msgspec import Struct

from gamenight.store.database import Section

_THEIRS = "platform = ? AND community = ? AND user_id = ?"
_ON_PLAYER = "ON CONFLICT (platform, community, user_id) DO UPDATE SET"


class Player(Struct, frozen=True):
    played: int = 0
    streak: int = 0
    best_streak: int = 0
    title: str = ""
    solo_day: str = ""
    solo_wins: int = 0


class Players(Section):
    def get(self, community: str, user: str) -> Player:
        row = self._db.one(
            "SELECT played, streak, best_streak, title, solo_day, solo_wins FROM players"
            f" WHERE {_THEIRS}",
            (self._platform, community, user),
        )
        return Player(*row) if row else Player()

    def set_form(self, community: str, user: str, played: int, streak: int, best: int) -> None:
        self._db.run(
            "INSERT INTO players (platform, community, user_id, played, streak, best_streak)"
            f" VALUES (?, ?, ?, ?, ?, ?) {_ON_PLAYER} played = excluded.played,"
            " streak = excluded.streak, best_streak = excluded.best_streak",
            (self._platform, community, user, played, streak, best),
        )

    def set_solo_wins(self, community: str, user: str, day: str, wins: int) -> None:
        self._db.run(
            "INSERT INTO players (platform, community, user_id, solo_day, solo_wins)"
            f" VALUES (?, ?, ?, ?, ?) {_ON_PLAYER}"
            " solo_day = excluded.solo_day, solo_wins = excluded.solo_wins",
            (self._platform, community, user, day, wins),
        )

    def set_title(self, community: str, user: str, title: str) -> None:
        self._db.run(
            "INSERT INTO players (platform, community, user_id, title)"
            f" VALUES (?, ?, ?, ?) {_ON_PLAYER} title = excluded.title",
            (self._platform, community, user, title),
        )

    def add_game_wins(self, community: str, user: str, game: str, wins: int) -> None:
        self._db.run(
            "INSERT INTO game_wins (platform, community, user_id, game, wins)"
            " VALUES (?, ?, ?, ?, ?) ON CONFLICT (platform, community, user_id, game)"
            " DO UPDATE SET wins = game_wins.wins + excluded.wins",
            (self._platform, community, user, game, wins),
        )

    def best_games(self, community: str, user: str, count: int) -> list[tuple[str, int]]:
        return self._db.all(
            f"SELECT game, wins FROM game_wins WHERE {_THEIRS} AND wins > 0"
            " ORDER BY wins DESC, game LIMIT ?",
            (self._platform, community, user, count),
        )

    def belongings(self, community: str, user: str) -> Mapping[str, int]:
        """What they paid, by item."""
        return dict(
            self._db.all(
                f"SELECT item, price FROM belongings WHERE {_THEIRS} ORDER BY item",
                (self._platform, community, user),
            )
        )

    def add_belonging(self, community: str, user: str, item: str, price: int) -> None:
        self._db.run(
            "INSERT INTO belongings (platform, community, user_id, item, price)"
            " VALUES (?, ?, ?, ?, ?)",
            (self._platform, community, user, item, price),
        )

    def remove_belonging(self, community: str, user: str, item: str) -> None:
        self._db.run(
            f"DELETE FROM belongings WHERE {_THEIRS} AND item = ?",
            (self._platform, community, user, item),
        )
