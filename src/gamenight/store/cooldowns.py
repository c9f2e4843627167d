"""Things that may not happen again for a while, by key."""

from gamenight.store.database import Section


class Cooldowns(Section):
    def start(self, key: str, ends: float) -> None:
        self._db.run(
            "INSERT INTO cooldowns (platform, key, ends) VALUES (?, ?, ?)"
            " ON CONFLICT (platform, key) DO UPDATE SET ends = excluded.ends",
            (self._platform, key, ends),
        )

    def left(self, key: str, now: float) -> float:
        """The seconds that it still runs; 0 if it does not."""
        row = self._db.one(
            "SELECT ends FROM cooldowns WHERE platform = ? AND key = ?", (self._platform, key)
        )
        return max(0.0, float(row[0]) - now) if row else 0.0

    def try_start(self, key: str, now: float, seconds: float) -> bool:
        """Starts it, unless it is still running."""
        if self.left(key, now):
            return False
        self.start(key, now + seconds)
        return True
