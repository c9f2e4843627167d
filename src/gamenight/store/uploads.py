"""The pictures and clips of the operator's packs, each under the digest of its bytes."""

from gamenight.store.database import Database


class Uploads:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, digest: str) -> bytes | None:
        row = self._db.one("SELECT data FROM uploads WHERE digest = ?", (digest,))
        return bytes(row[0]) if row else None
