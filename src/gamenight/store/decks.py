"""Each community's place in each game's deck."""

import msgspec

from gamenight.content.decks import Deck
from gamenight.store.database import Section


class Decks(Section):
    def get(self, community: str, game: str) -> Deck:
        row = self._db.one(
            "SELECT deck FROM decks WHERE platform = ? AND community = ? AND game = ?",
            (self._platform, community, game),
        )
        return msgspec.json.decode(row[0], type=Deck) if row else Deck()

    def save(self, community: str, game: str, deck: Deck) -> None:
        self._db.run(
            "INSERT INTO decks (platform, community, game, deck) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (platform, community, game) DO UPDATE SET deck = excluded.deck",
            (self._platform, community, game, msgspec.json.encode(deck).decode()),
        )
