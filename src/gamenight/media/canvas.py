"""The look that all pictures share, and the surface on which they are drawn.

Colours are flat because resvg's time goes by the pixel, and a gradient triples it.
"""

from random import Random
from typing import Literal

import resvg_py

from gamenight.media import assets, fonts
from gamenight.media.text import Line

NIGHT = "#221a5c"
DUSK = "#352b80"
VIOLET = "#5b45d6"
LILAC = "#c9c1f7"
MIST = "#e6e1fb"
PAPER = "#fffaf0"
WHITE = "#ffffff"
GOLD = "#ffc83d"
CORAL = "#ff5d73"
MINT = "#3ddbb4"
SKY = "#5cb8ff"
FESTIVE = (GOLD, CORAL, MINT, SKY, LILAC)

WIDTH = 640
MARGIN = 26
CENTRE = WIDTH / 2

Box = tuple[float, float, float, float]  # left, top, width, height


class Canvas:
    """Shapes on a night sky. The salt scatters confetti behind them."""

    def __init__(self, height: float) -> None:
        self.height = round(height)
        self._shapes: list[str] = []
        self._confetti: list[tuple[Box, int]] = []

    @classmethod
    def with_panel(cls, height: float, colour: str = PAPER) -> "Canvas":
        """The frame of every round's picture."""
        canvas = cls(height)
        canvas.confetti_border()
        canvas.box((MARGIN, MARGIN, WIDTH - 2 * MARGIN, height - 2 * MARGIN), colour, radius=24)
        return canvas

    def add(self, shapes: str) -> None:
        self._shapes.append(shapes)

    def place(self, shapes: str, x: float, y: float, scale: float, fill: str = "#000") -> None:
        moved = f"translate({x:.1f} {y:.1f}) scale({scale:.5f})"
        self.add(f'<g transform="{moved}" fill="{fill}">{shapes}</g>')

    def box(self, box: Box, fill: str, *, radius: float, edge: str = "none") -> None:
        x, y, width, height = box
        self.add(
            f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" '
            f'rx="{radius}" fill="{fill}" stroke="{edge}" stroke-width="3"/>'
        )

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        self.add(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{fill}"/>')

    def emoji(self, symbol: str, x: float, y: float, size: float) -> None:
        """An emoji, centred on the point."""
        self.place(assets.emoji_shapes(symbol), x - size / 2, y - size / 2, size / 36)

    def write(
        self,
        line: Line,
        x: float,
        y: float,
        colour: str,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """A line whose capitals are centred on the height `y`."""
        x -= line.width * {"left": 0, "centre": 0.5, "right": 1}[align]
        self.place(line.shapes, x, round(y + 0.357 * line.size), line.size / fonts.EM, colour)

    def confetti(self, area: Box, pieces: int) -> None:
        """Spread pieces along the longer side of an area."""
        self._confetti.append((area, pieces))

    def confetti_border(self) -> None:
        for top in (9, self.height - 17):
            self.confetti((8, top, WIDTH - 16, 8), 11)
        for left in (9, WIDTH - 17):
            self.confetti((left, MARGIN, 8, self.height - 2 * MARGIN), self.height // 64)

    def png(self, salt: int) -> bytes:
        chance = Random(str(salt))  # as a number, -1 would seed it as 1 does
        confetti = "".join(_scatter(area, pieces, chance) for area, pieces in self._confetti)
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{self.height}">'
            f"{confetti}{''.join(self._shapes)}</svg>"
        )
        return resvg_py.svg_to_bytes(svg_string=svg, background=NIGHT, skip_system_fonts=True)


def _scatter(area: Box, pieces: int, chance: Random) -> str:
    left, top, width, height = area
    shapes = []
    for piece in range(pieces):
        along, across = (piece + chance.uniform(0.15, 0.85)) / pieces, chance.random()
        x, y = (along, across) if width > height else (across, along)
        length = chance.choice((5, 9, 12))
        shapes.append(
            f'<rect x="{-length / 2}" y="-2.5" width="{length}" height="5" rx="2.5" '
            f'fill="{chance.choice(FESTIVE)}" transform="translate({left + x * width:.1f} '
            f'{top + y * height:.1f}) rotate({chance.randrange(180)})"/>'
        )
    return "".join(shapes)
