"""A craps table in the fake chat, with dice that a test can load."""

import re

from gamenight.core.effects import CloseRoom
from gamenight.games.craps import dice
from gamenight.testing import FakeChat

DAY = 86400


def open_table(*names, **options):
    """The chat and its players, who now write at the table. The first is caller and shooter."""
    chat = FakeChat(**options)
    players = chat.people(*(names or ("Alice", "Bob")))
    players[0].says("!dice " + " ".join(f"@{player.name}" for player in players))
    for player in players:
        player.chat = chat.rooms[0] if chat.rooms else "lobby"
    return chat, *players


class LoadedDice:
    def __init__(self, monkeypatch):
        self.totals = []
        monkeypatch.setattr(dice, "faces", self._next)

    def load(self, *totals):
        self.totals += totals

    def roll(self, shooter, *totals):
        """The shooter rolls each of the totals. Returns the replies to the last."""
        for total in totals:
            self.load(total)
            replies = shooter.says("!roll")
            assert not self.totals, f"no roll was made: {replies}"
        return replies

    def _next(self, secret, roll):
        total = self.totals.pop(0)
        return total // 2, total - total // 2


def points(player):
    found = re.findall(r"^(\w+): (\d+) \(", player.says("!points").text, re.MULTILINE)
    return {name: int(amount) for name, amount in found}


def status(player):
    return player.says("!gs").text


def closings(chat):
    return [effect for effect in chat.effects if isinstance(effect, CloseRoom)]
