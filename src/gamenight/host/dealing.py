"""Draws an item from the community's deck, and has the game make its puzzle of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec import Struct

from gamenight.content.decks import Pile, draw
from gamenight.content.items import Item
from gamenight.core.chance import Chance
from gamenight.games.quick.catalog import quick_game
from gamenight.games.quick.game import Deal, QuickGame
from gamenight.games.quick.state import Setup
from gamenight.host.work import Work

BUILTIN = "builtin"
ATTEMPTS = 100  # items that a game may turn down before it counts as having none

_WEIGHTS = {"easy": 1.0, "medium": 1.0, "hard": 0.4}


@dataclass(frozen=True)
class Shelf:
    """A pile of the deck, and the way to its items."""

    pile: Pile
    pack: str
    category: str
    item: Callable[[int], Item]
    others: Callable[[Chance], Sequence[Item]]


@dataclass(frozen=True)
class Dealt:
    puzzle: Struct
    pack: str = BUILTIN
    item: Item | None = None


def shelves(work: Work, community: str, game: QuickGame) -> list[Shelf]:
    """All that this community draws from for this game."""
    wanted = work.settings(community).game(game.alias).packs
    return [shelf for shelf in _builtin(game) if wanted is None or shelf.pack in wanted]


def deal(work: Work, community: str, game: QuickGame, category: str = "") -> Dealt | None:
    """`category` is a category or a pack, in lower case. None if there is nothing to ask."""
    chance = work.chance()
    if game.items is None:
        puzzle = game.ask(Deal(None, (), chance, work.can))
        return Dealt(puzzle) if puzzle else None
    by_pile = {
        shelf.pile.name: shelf
        for shelf in shelves(work, community, game)
        if category in ("", shelf.category.lower(), shelf.pack.lower())
    }
    piles = [shelf.pile for shelf in by_pile.values()]
    deck = work.store.decks.get(community, game.alias)
    for _ in range(ATTEMPTS if piles else 0):
        deck, (pile, place) = draw(deck, piles, chance)
        shelf = by_pile[pile]
        item = shelf.item(place)
        if puzzle := game.ask(Deal(item, shelf.others(chance), chance, work.can)):
            work.store.decks.save(community, game.alias, deck)
            return Dealt(puzzle, shelf.pack, item)
    return None


def rivals(work: Work, setup: Setup) -> Iterable[str]:
    """The other names that a guess in this round might be."""
    game = quick_game(setup.alias)
    return game.rivals() if game and game.rivals else ()


@cache
def _builtin(game: QuickGame) -> list[Shelf]:
    items = game.items() if game.items else ()
    grouped: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in items:
        grouped[item.category, item.difficulty].append(item)
    # Where most items are hard, as Pokémon are, they wait longer: about one early draw in seven.
    hard = max(1, sum(item.difficulty == "hard" for item in items))
    weights = _WEIGHTS | {"hard": min(_WEIGHTS["hard"], max(1, len(items) - hard) / (6 * hard))}
    return [
        Shelf(
            Pile(f"{category}/{difficulty}", len(group), weights[difficulty]),
            BUILTIN,
            category,
            group.__getitem__,
            lambda chance: items,
        )
        for (category, difficulty), group in grouped.items()
    ]
