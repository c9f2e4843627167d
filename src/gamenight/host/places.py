"""Where moves may be made just now, for a platform that must ask for what it has missed."""

from gamenight.core.platform import InPlay
from gamenight.games.craps.rules import table_claim
from gamenight.games.duel.rules import duel_claim
from gamenight.games.quick.round import round_claim
from gamenight.store import Store


def places_in_play(store: Store) -> InPlay:
    claims = store.games.claims()

    def claimed(prefix: str) -> set[str]:
        return {claim.removeprefix(prefix) for claim in claims if claim.startswith(prefix)}

    return InPlay(claimed(round_claim("")) | claimed(table_claim("")), claimed(duel_claim("")))
