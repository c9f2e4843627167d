"""Four corners, of which one is knocked out each stage."""

from gamenight.games.quick.corners import Knockout
from gamenight.games.quick.game import Deal, QuickGame

CORNERS = ("Top left", "Top right", "Bottom left", "Bottom right")


def ask(deal: Deal[None]) -> Knockout:
    return Knockout(corners=CORNERS, stages=5, later_seconds=10)


GAME = QuickGame(
    alias="corners",
    name="Corners",
    seconds=15,
    how="Pick a corner. You can type its letter. It takes two or more players.",
    ask=ask,
    min_players=2,
)
