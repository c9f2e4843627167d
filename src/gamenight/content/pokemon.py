"""Facts about each species of Pokémon, in its standard form."""

from gamenight.content.items import Item
from gamenight.content.tables import table


class Pokemon(Item, frozen=True):
    name: str
    number: int  # in the National Pokédex
    types: tuple[str, ...]
    generation: int
    colour: str
    height: float  # metres
    weight: float  # kilograms
    stage: int  # 1 for the first of its line, counting babies such as Pichu
    stages: int  # in the longest line of evolution that passes through it
    evolves_from: str = ""  # a `name`


def pokemon() -> tuple[Pokemon, ...]:
    return table("pokemon", Pokemon)
