"""A grid of nine symbols is shown and then removed. Where was one of them?"""

from gamenight.core.art import Grid
from gamenight.core.text import lines, text
from gamenight.games.quick.game import Deal, QuickGame
from gamenight.games.quick.puzzles import Pick, Picture, Preview

LOOK_SECONDS = 5

# Each has a shape of its own, so that none is told apart by colour alone.
SYMBOLS = {
    "🍎": "apple", "🚗": "car", "🐶": "dog", "⭐": "star", "🎈": "balloon", "🌵": "cactus",
    "⚽": "ball", "🔑": "key", "🐟": "fish", "🍌": "banana", "🎸": "guitar", "🚀": "rocket",
    "🍕": "pizza", "👑": "crown", "🌙": "moon", "🐢": "turtle", "🔔": "bell", "🏠": "house",
    "🍄": "mushroom", "⚓": "anchor", "🦋": "butterfly", "🎁": "gift", "🔥": "fire", "🚲": "bike",
}  # fmt: skip
CELLS = (
    *("Top left", "Top middle", "Top right"),
    *("Middle left", "Centre", "Middle right"),
    *("Bottom left", "Bottom middle", "Bottom right"),
)


def ask(deal: Deal[None]) -> Pick:
    grid = deal.chance.sample(SYMBOLS, len(CELLS))
    cell = deal.chance.below(len(CELLS))
    wanted = f"{SYMBOLS[grid[cell]]} {grid[cell]}"
    named = [
        f"{letter} {symbol} {SYMBOLS[symbol]}"
        for letter, symbol in zip("ABCDEFGHI", grid, strict=True)
    ]
    rows = [" · ".join(named[start : start + 3]) for start in (0, 3, 6)]
    look = "Remember where everything is!"
    picture = Picture(
        Grid(tuple(grid)),
        alt="A grid of three by three, row by row: " + ", ".join(SYMBOLS[each] for each in grid),
        instead=lines(look, *rows),
    )
    return Pick(
        preview=Preview(look, LOOK_SECONDS, picture),
        prompt=text("Where was the **{symbol}**?", symbol=wanted),
        options=CELLS,
        answer=CELLS[cell],
        keep_order=True,  # so that each option has the letter of its cell
        explanation=lines(*(" ".join(grid[start : start + 3]) for start in (0, 3, 6))),
        shortcuts={"center": "Centre"},
    )


GAME = QuickGame(
    alias="memory",
    name="Memory Match",
    seconds=15,
    how="Study the grid, then pick a place. You can type its letter.",
    ask=ask,
    suits=lambda can: can.deletions or can.edits,
)
