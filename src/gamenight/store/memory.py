"""Single values that must outlast a restart."""

from gamenight.store.database import Section


class Memory(Section):
    def get(self, key: str) -> str | None:
        row = self._db.one(
            "SELECT value FROM memory WHERE platform = ? AND key = ?", (self._platform, key)
        )
        return row[0] if row else None

    def set(self, key: str, value: str | None) -> None:
        if value is None:
            self._db.run("DELETE FROM memory WHERE platform = ? AND key = ?", (self._platform, key))
        else:
            self._db.run(
                "INSERT INTO memory (platform, key, value) VALUES (?, ?, ?)"
                " ON CONFLICT (platform, key) DO UPDATE SET value = excluded.value",
                (self._platform, key, value),
            )
