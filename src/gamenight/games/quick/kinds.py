"""The kinds of round."""

from typing import Any

from gamenight.games.quick.corners import KnockoutRules
from gamenight.games.quick.number import HuntRules
from gamenight.games.quick.pick import PickRules
from gamenight.games.quick.race import RaceRules
from gamenight.games.quick.round import RoundRules

ROUND_KINDS: tuple[RoundRules[Any], ...] = (RaceRules(), PickRules(), HuntRules(), KnockoutRules())


def rules_for(puzzle: object) -> RoundRules[Any]:
    for rules in ROUND_KINDS:
        if isinstance(puzzle, rules.puzzle_type):
            return rules
    raise TypeError(f"a game must ask a Race or a Pick, not a {type(puzzle).__name__}")
