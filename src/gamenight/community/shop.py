"""What coins can buy."""

from msgspec import Struct

from gamenight.core.people import shown_name
from gamenight.core.settings.keys import Shop

DEFAULT_TITLES = {
    "Contender": 100,
    "Quick Draw": 250,
    "Quiz Whiz": 500,
    "Mastermind": 1500,
    "Living Legend": 5000,
}


class Ware(Struct, frozen=True):
    name: str
    price: int
    role: str = ""  # empty for a title

    @property
    def item(self) -> str:
        """What the ledger calls it."""
        return f"role:{self.role}" if self.role else f"title:{self.name}"


def wares(shop: Shop, *, with_roles: bool) -> list[Ware]:
    """Titles, then roles, each from the cheapest up. A later one replaces any of the same name."""
    titles = [*(DEFAULT_TITLES.items() if shop.default_titles else ()), *shop.titles.items()]
    offered = [Ware(shown_name(name), price) for name, price in titles]
    for name, offer in shop.roles.items() if with_roles else ():
        offered.append(Ware(shown_name(name), offer.price, offer.role or name))
    by_name = {ware.name.casefold(): ware for ware in offered}
    return sorted(by_name.values(), key=lambda ware: (bool(ware.role), ware.price))
