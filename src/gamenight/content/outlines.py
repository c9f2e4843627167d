"""The shapes of countries."""

from functools import cache

from gamenight.content.tables import rows

Ring = tuple[tuple[float, float], ...]


def outline(code: str) -> tuple[Ring, ...]:
    """A country's main land masses as rings of (longitude, latitude), the largest first.

    Rings are not closed and have no holes. Russia and Fiji run on past 180° rather than wrap.
    There are none for an unknown code, or for a country too small to have a shape.
    """
    rings = _unparsed().get(code)
    return tuple(_ring(ring) for ring in rings.split("|")) if rings else ()


@cache
def _unparsed() -> dict[str, str]:
    # Kept as text: parsed, the whole world would take ten times the memory.
    return {row["code"]: row["rings"] for row in rows("outlines")}


def _ring(text: str) -> Ring:
    points = (point.split(",") for point in text.split())
    return tuple((float(longitude), float(latitude)) for longitude, latitude in points)
