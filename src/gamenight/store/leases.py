"""Which process delivers each lane of the outbox.

A process leases a whole lane until it is empty, which keeps the lane in order. Only the process
that got a press or a slash command can answer it, so that one also reserves the lane's answers.
"""

from gamenight.core.effects import Outgoing, Send
from gamenight.store.database import Database, Section
from gamenight.store.outbox import Outbox

MOST_LANES = 500  # leased, and as many reserved: each takes a place in the server's table of locks


class Leases(Section):
    def __init__(self, database: Database, platform: str) -> None:
        super().__init__(database, platform)
        self._outbox = Outbox(database, platform)
        self._leased: set[str] = set()
        self.reserved: set[str] = set()  # lanes in which an answer may wait for this process

    def lanes(self) -> list[str]:
        """Those that need a look: a reservation may be left from a transaction that failed."""
        return [*self._outbox.lanes(), *self.reserved]

    def reserve(self, lane: str) -> None:
        if self._db.is_shared and _has_room(self.reserved, lane):
            self.reserved.add(lane)
            self._db.lease(self._key("answers", lane))

    def next_in(self, lane: str, now: float) -> Outgoing | None:
        """None if the lane is empty or another process's turn; it then is no longer leased."""
        if not self._db.is_shared:
            return self._outbox.next_in(lane)
        if lane in self.reserved:
            self.reserve(lane)  # in case the connection was lost meanwhile
        while self._lease(lane):
            outgoing = self._outbox.next_in(lane)
            if outgoing and self._may_deliver(outgoing, now):
                return outgoing
            self.release(lane)
            if outgoing:
                return None
            # Whoever added something just before the release was turned away, and has left.
            if not self._outbox.next_in(lane):
                break
        if lane in self.reserved and not self._outbox.next_in(lane):
            self._db.release(self._key("answers", lane))
            self.reserved.remove(lane)
        return None

    def release(self, lane: str) -> None:
        self._db.release(self._key("lane", lane))
        self._leased.discard(lane)

    def _lease(self, lane: str) -> bool:
        if _has_room(self._leased, lane) and self._db.lease(self._key("lane", lane)):
            self._leased.add(lane)
        else:
            self._leased.discard(lane)
        return lane in self._leased

    def _may_deliver(self, outgoing: Outgoing, now: float) -> bool:
        has_expired = outgoing.expires is not None and now > outgoing.expires
        if has_expired or not (isinstance(outgoing.effect, Send) and outgoing.effect.answers):
            return True
        key = self._key("answers", outgoing.lane)
        is_free = self._db.lease(key)
        if outgoing.lane not in self.reserved:
            self._db.release(key)
        return is_free

    def _key(self, what: str, lane: str) -> str:
        return f"{self._platform}:{what}:{lane}"


def _has_room(lanes: set[str], lane: str) -> bool:
    return lane in lanes or len(lanes) < MOST_LANES
