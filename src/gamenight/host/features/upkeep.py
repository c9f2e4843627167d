"""Forgets what is no longer needed, so that the database does not grow with the chat."""

from gamenight.core.clock import HOUR
from gamenight.core.events import Joined, Left
from gamenight.host.feature import Feature
from gamenight.host.work import Work

UPKEEP = "upkeep"
INTERVAL = HOUR
BREATHER = 0.05  # seconds for the players, between two helpings of a large pruning


def _schedule(work: Work) -> None:
    work.store.timers.ensure(UPKEEP, "", work.now + INTERVAL)


def _prune(work: Work, table: str) -> None:
    """The hourly timer names no table. One with much to delete gets a timer of its own."""
    for unfinished in work.store.pruning.prune(work.now, table):
        work.store.timers.set(UPKEEP, unfinished, work.now + BREATHER)
    _schedule(work)


def _forget_leaver(work: Work, event: Joined | Left) -> None:
    if isinstance(event, Left):
        work.store.members.left(event.chat, event.user)


FEATURE = Feature(timers={UPKEEP: _prune}, on_live=(_schedule,), on_membership=(_forget_leaver,))
