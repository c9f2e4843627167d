"""Running games, and the claims by which they are found."""

from collections.abc import Iterable

from msgspec import Struct

from gamenight.store.database import Section


class SavedGame(Struct):
    id: int
    community: str
    chat: str
    kind: str
    version: int
    seed: str
    draws: int
    state: str


class Games(Section):
    def load(self, game_id: int) -> SavedGame | None:
        row = self._db.one(
            "SELECT id, community, chat, kind, version, seed, draws, state FROM games"
            " WHERE id = ? AND platform = ?",
            (game_id, self._platform),
        )
        return SavedGame(*row) if row else None

    def add(self, game: SavedGame) -> None:
        self._db.run(
            "INSERT INTO games (platform, id, community, chat, kind, version, seed, draws, state)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(self._platform, game.id, game.community, game.chat, game.kind),
                *(game.version, game.seed, game.draws, game.state),
            ),
        )

    def update(self, game: SavedGame) -> None:
        self._db.run(
            "UPDATE games SET version = ?, draws = ?, state = ? WHERE id = ?",
            (game.version, game.draws, game.state, game.id),
        )

    def remove(self, game_id: int) -> None:
        self._db.run("DELETE FROM games WHERE id = ?", (game_id,))
        self._db.run("DELETE FROM claims WHERE game = ?", (game_id,))

    def ids(self) -> list[int]:
        rows = self._db.all(
            "SELECT id FROM games WHERE platform = ? ORDER BY id", (self._platform,)
        )
        return [game_id for (game_id,) in rows]

    def holder(self, claim: str) -> int | None:
        row = self._db.one(
            "SELECT game FROM claims WHERE platform = ? AND claim = ?", (self._platform, claim)
        )
        return row[0] if row else None

    def claims(self) -> list[str]:
        rows = self._db.all("SELECT claim FROM claims WHERE platform = ?", (self._platform,))
        return [claim for (claim,) in rows]

    def set_claims(self, game_id: int, claims: Iterable[str]) -> None:
        self._db.run("DELETE FROM claims WHERE game = ?", (game_id,))
        self._db.run_many(
            "INSERT INTO claims (platform, claim, game) VALUES (?, ?, ?)",
            [(self._platform, claim, game_id) for claim in claims],
        )
