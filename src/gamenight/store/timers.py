"""Durable timers, one for each kind and key."""

from msgspec import Struct

from gamenight.store.database import Section


class Timer(Struct, frozen=True):
    kind: str
    key: str
    due: float


class Timers(Section):
    def set(self, kind: str, key: str, due: float) -> None:
        self._db.run(
            "INSERT INTO timers (platform, kind, key, due) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (platform, kind, key) DO UPDATE SET due = excluded.due",
            (self._platform, kind, key, due),
        )

    def ensure(self, kind: str, key: str, due: float) -> None:
        """Sets the timer unless it is already running."""
        self._db.run(
            "INSERT INTO timers (platform, kind, key, due) VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO NOTHING",
            (self._platform, kind, key, due),
        )

    def hasten(self, kind: str, due: float) -> None:
        """Every timer of this kind is due by then."""
        self._db.run(
            "UPDATE timers SET due = ? WHERE platform = ? AND kind = ? AND due > ?",
            (due, self._platform, kind, due),
        )

    def cancel(self, kind: str, key: str) -> None:
        self._db.run(
            "DELETE FROM timers WHERE platform = ? AND kind = ? AND key = ?",
            (self._platform, kind, key),
        )

    def first(self) -> Timer | None:
        row = self._db.one(
            "SELECT kind, key, due FROM timers WHERE platform = ? ORDER BY due, kind, key LIMIT 1",
            (self._platform,),
        )
        return Timer(*row) if row else None

    def take(self, timer: Timer) -> bool:
        """Removes the timer; false if another process has fired or moved it."""
        return bool(
            self._db.run(
                "DELETE FROM timers WHERE platform = ? AND kind = ? AND key = ? AND due = ?",
                (self._platform, timer.kind, timer.key, timer.due),
            )
        )
