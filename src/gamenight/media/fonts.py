"""Text in one font and one direction, shaped by HarfBuzz into SVG outlines."""

from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz as hb

from gamenight.media import assets

EM = 1000  # the units in which outlines and widths are given


@cache
def _fonts() -> dict[Path, hb.Font]:
    return {path: _open(path) for path in assets.font_files()}


def _open(path: Path) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(path))))
    font.scale = (EM, EM)
    return font


@cache
def _weighted(path: Path, bold: bool) -> hb.Font:
    font = _open(path)
    if font.face.has_var_data:
        font.set_variations({"wght": 750 if bold else 500})
    elif bold:
        font.synthetic_bold = (0.025, 0.025, True)
    return font


def covers(font: Path, characters: str) -> bool:
    return all(_fonts()[font].get_nominal_glyph(ord(each)) for each in characters)


@lru_cache(maxsize=4096)
def font_for(characters: str) -> Path | None:
    """The first font that has all of these characters."""
    return next((font for font in _fonts() if covers(font, characters)), None)


def shape(text: str, font: Path, *, bold: bool, backwards: bool) -> tuple[str, float]:
    """The outlines of a run, from the origin on its baseline, and its width."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.direction = "rtl" if backwards else "ltr"
    buffer.language = "und"  # or the machine's locale would choose the letter forms
    buffer.guess_segment_properties()
    hb.shape(_weighted(font, bold), buffer)
    paths, x = [], 0
    for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        if outline := _outline(font, bold, glyph.codepoint):
            paths.append(
                f'<path transform="translate({x + at.x_offset} {-at.y_offset})" d="{outline}"/>'
            )
        x += at.x_advance
    return "".join(paths), x


@lru_cache(maxsize=2048)
def _outline(font: Path, bold: bool, glyph: int) -> str:
    steps: list[str] = []
    _weighted(font, bold).draw_glyph(glyph, _pen(), steps)
    return "".join(steps)


@cache
def _pen() -> hb.DrawFuncs:
    """Writes SVG path data, in which y runs downwards."""
    pen = hb.DrawFuncs()
    pen.set_move_to_func(lambda x, y, steps: steps.append(f"M{x:.0f} {-y:.0f}"))
    pen.set_line_to_func(lambda x, y, steps: steps.append(f"L{x:.0f} {-y:.0f}"))
    pen.set_quadratic_to_func(
        lambda a, b, x, y, steps: steps.append(f"Q{a:.0f} {-b:.0f} {x:.0f} {-y:.0f}")
    )
    pen.set_cubic_to_func(
        lambda a, b, c, d, x, y, steps: steps.append(
            f"C{a:.0f} {-b:.0f} {c:.0f} {-d:.0f} {x:.0f} {-y:.0f}"
        )
    )
    pen.set_close_path_func(lambda steps: steps.append("Z"))
    return pen
