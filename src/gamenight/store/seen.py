"""The ids of events that were handled, so that none is handled twice."""

from gamenight.core.clock import DAY
from gamenight.store.database import Section

REMEMBERED_FOR = 7 * DAY


class Seen(Section):
    def add(self, event_id: str, now: float) -> bool:
        """False if it is a repeat."""
        return bool(
            self._db.run(
                "INSERT INTO seen (platform, id, at) VALUES (?, ?, ?)"
                " ON CONFLICT (platform, id) DO UPDATE SET at = excluded.at WHERE seen.at < ?",
                (self._platform, event_id, now, now - REMEMBERED_FOR),
            )
        )

    def has(self, event_id: str, now: float) -> bool:
        return bool(
            self._db.one(
                "SELECT 1 FROM seen WHERE platform = ? AND id = ? AND at >= ?",
                (self._platform, event_id, now - REMEMBERED_FOR),
            )
        )

    def last_instant(self) -> float:
        [(instant,)] = self._db.all(
            "SELECT max(at) FROM seen WHERE platform = ?", (self._platform,)
        )
        return float(instant or 0)
