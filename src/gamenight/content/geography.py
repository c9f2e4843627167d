"""Countries and landmarks."""

from gamenight.content.items import Item
from gamenight.content.tables import table


class Country(Item, frozen=True):
    code: str  # ISO 3166-1 alpha-2
    names: tuple[str, ...]  # all are accepted; the first is the one shown
    region: str
    clue: str  # singles it out, without its name or capital
    capitals: tuple[str, ...] = ()  # all accepted; empty where disputed or there is none
    capital_gives_away: bool = False  # the country's name all but spells it: Kuwait City
    neighbours: tuple[str, ...] = ()  # codes of the countries in this table that it borders by land
    lookalike: bool = False  # its flag is never shown without the clue
    outline: bool = False  # its shape is known well enough to be asked

    @property
    def name(self) -> str:
        return self.names[0]


class Landmark(Item, frozen=True):
    name: str
    country: str  # a `Country.code` that has an outline to put the pin on
    latitude: float
    longitude: float
    kind: str  # wrong options are of the same kind
    description: str


def countries() -> tuple[Country, ...]:
    return table("countries", Country)


def landmarks() -> tuple[Landmark, ...]:
    return table("landmarks", Landmark)
