"""Text in one font and one direction, shaped and inked by HarfBuzz.

Pillow's own text would need a system library to join Arabic, and has no fallback between fonts.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb
from PIL import Image

from gamenight.media import assets

_EM = 1000  # HarfBuzz counts in whole numbers


class Glyph(NamedTuple):
    font: hb.Font
    number: int
    x: float  # in ems from the start of the line
    y: float  # in ems above the baseline


@cache
def _fonts() -> dict[Path, hb.Font]:
    return {path: _open(path) for path in assets.font_files()}


def _open(path: Path) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(path))))
    font.scale = (_EM, _EM)
    return font


@cache
def _weighted(path: Path, bold: bool) -> hb.Font:
    font = _open(path)
    if font.face.has_var_data:
        font.set_variations({"wght": 750 if bold else 500})
    elif bold:
        font.synthetic_bold = (0.025, 0.025, True)
    return font


def _covers(font: Path, characters: str) -> bool:
    return all(_fonts()[font].get_nominal_glyph(ord(each)) for each in characters)


@lru_cache(maxsize=4096)
def font_for(characters: str) -> Path | None:
    """The first font that has all of these characters."""
    return next((font for font in _fonts() if _covers(font, characters)), None)


def shape(
    text: str, path: Path, x: float, *, bold: bool, backwards: bool
) -> tuple[list[Glyph], float]:
    """The glyphs of a run that begins at `x`, and where it ends."""
    font = _weighted(path, bold)
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.direction = "rtl" if backwards else "ltr"
    buffer.language = "und"  # or the machine's locale would choose the letter forms
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    glyphs = []
    for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append(Glyph(font, glyph.codepoint, x + at.x_offset / _EM, at.y_offset / _EM))
        x += at.x_advance / _EM
    return glyphs, x


def ink(glyphs: Iterable[Glyph], size: float) -> tuple[Image.Image, tuple[int, int]] | None:
    """A mask of the glyphs, and its corner relative to the start of the baseline."""
    raster = hb.RasterDraw()
    for glyph in glyphs:
        raster.transform = (size / _EM, 0, 0, -size / _EM, glyph.x * size, -glyph.y * size)
        raster.draw_glyph(glyph.font, glyph.number)
    image = raster.render()
    if image is None or not (image.extents.width and image.extents.height):
        return None
    left, top, width, height, stride = image.extents
    return Image.frombytes("L", (width, height), image.buffer, "raw", "L", stride), (left, top)
