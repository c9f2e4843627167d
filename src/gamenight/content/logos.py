"""Brands whose logo can be shown without spelling their name."""

from gamenight.content.items import Item
from gamenight.content.tables import table


class Brand(Item, frozen=True):
    name: str
    slug: str  # of Simple Icons
    trade: str  # wrong options come from the same trade
    description: str  # of the one-colour icon: the text form and the picture's alt text


def brands() -> tuple[Brand, ...]:
    return table("logos", Brand)
