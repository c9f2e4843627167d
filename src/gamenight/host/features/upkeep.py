"""Forgets what is no longer needed, so that the database does not grow with the chat."""

from gamenight.core.clock import DAY, HOUR
from gamenight.core.events import Joined, Left
from gamenight.host.feature import Feature
from gamenight.host.work import Work

UPKEEP = "upkeep"
INTERVAL = HOUR


def start_upkeep(work: Work) -> None:
    work.store.timers.ensure(UPKEEP, "", work.now + INTERVAL)


def _prune(work: Work, key: str) -> None:
    store = work.store
    store.seen.prune(work.now)
    store.cooldowns.prune(work.now)
    store.members.prune(work.now - HOUR)
    store.pace.prune(work.now - HOUR)
    store.outbox.prune(work.now - DAY)
    start_upkeep(work)


def _forget_leaver(work: Work, event: Joined | Left) -> None:
    if isinstance(event, Left):
        work.store.members.left(event.chat, event.user)


FEATURE = Feature(timers={UPKEEP: _prune}, on_membership=(_forget_leaver,))
