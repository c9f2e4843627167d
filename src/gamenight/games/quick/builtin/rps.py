"""Beat the bot's throw, which is fixed before anyone picks."""

from gamenight.games.quick.game import Deal, QuickGame
from gamenight.games.quick.puzzles import Pick
from gamenight.games.throws import BEATS

THROWS = tuple(throw.title() for throw in BEATS)
BEATEN_BY = {loser.title(): winner.title() for winner, loser in BEATS.items()}


def ask(deal: Deal[None]) -> Pick:
    thrown = deal.chance.choice(THROWS)
    return Pick(
        prompt="I've made my throw. Pick the one that beats it!",
        options=THROWS,
        answer=BEATEN_BY[thrown],
        explanation=f"I threw {thrown}, and {BEATEN_BY[thrown]} beats {thrown}.",
        shortcuts={throw[0].lower(): throw for throw in THROWS},
    )


GAME = QuickGame(
    alias="rps",
    name="Rock Paper Scissors",
    seconds=15,
    how="Pick a throw. You can type r, p or s.",
    ask=ask,
)
