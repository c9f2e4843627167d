"""Where each game's seed comes from."""

import os
from collections.abc import Callable

from gamenight.core.chance import Chance
from gamenight.store import Store

Seeds = Callable[[Store], str]


def system_seeds(store: Store) -> str:
    return os.urandom(32).hex()


def fixed_seeds(seed: int) -> Seeds:
    """The same series for the same seed. Its position is stored, so a restart goes on with it."""
    return lambda store: Chance(str(seed), store.next_number("seeds")).token()
