"""One flip of a coin, fixed before anyone picks."""

from gamenight.games.quick.game import Deal, QuickGame
from gamenight.games.quick.puzzles import Pick

SIDES = ("Heads", "Tails")


def ask(deal: Deal[None]) -> Pick:
    return Pick(
        prompt="🪙 The coin is in the air. Call it!",
        options=SIDES,
        answer=deal.chance.choice(SIDES),
        shortcuts={"h": "Heads", "t": "Tails"},
    )


GAME = QuickGame(
    alias="hot", name="Heads Or Tails", seconds=15, how="Pick a side. You can type h or t.", ask=ask
)
