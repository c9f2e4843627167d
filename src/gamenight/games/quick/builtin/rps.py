"""Beat the bot's throw, which is fixed before anyone picks."""

from gamenight.games.quick.game import Deal, QuickGame
from gamenight.games.quick.puzzles import Pick

BEATEN_BY = {"Rock": "Paper", "Paper": "Scissors", "Scissors": "Rock"}


def ask(deal: Deal[None]) -> Pick:
    throws = tuple(BEATEN_BY)
    thrown = deal.chance.choice(throws)
    return Pick(
        prompt="I've made my throw. Pick the one that beats it!",
        options=throws,
        answer=BEATEN_BY[thrown],
        explanation=f"I threw {thrown}, and {BEATEN_BY[thrown]} beats {thrown}.",
        shortcuts={throw[0].lower(): throw for throw in throws},
    )


GAME = QuickGame(
    alias="rps",
    name="Rock Paper Scissors",
    seconds=15,
    how="Pick a throw. You can type r, p or s.",
    ask=ask,
)
