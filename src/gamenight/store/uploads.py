"""The pictures and clips of the operator's packs, each under the digest of its bytes."""

from gamenight.store.database import Database


class Uploads:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, digest: str) -> bytes | None:
        row = self._db.one("SELECT data FROM uploads WHERE digest = ?", (digest,))
        return bytes(row[0]) if row else None

    def has(self, digest: str) -> bool:
        return self._db.one("SELECT 1 FROM uploads WHERE digest = ?", (digest,)) is not None

    def add(self, digest: str, data: bytes) -> None:
        self._db.run(
            "INSERT INTO uploads (digest, data) VALUES (?, ?) ON CONFLICT DO NOTHING",
            (digest, data),
        )

    def remove_if_unused(self, digest: str) -> None:
        self._db.run(
            "DELETE FROM uploads WHERE digest = ?"
            " AND NOT EXISTS (SELECT 1 FROM pack_uploads WHERE digest = ?)",
            (digest, digest),
        )
