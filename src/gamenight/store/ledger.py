"""Every change to coins and XP, and the admins' corrections. Only an erasure removes any."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from gamenight.store.boards import Boards
from gamenight.store.database import Database, Section

_COLUMNS = "user_id, kind, coins, xp, round, correction, item"


class Entry(Struct, frozen=True):
    user: str
    kind: Literal["reward", "void", "adjust", "purchase", "refund"]
    coins: int = 0
    xp: int = 0
    round: int = 0
    correction: int = 0
    item: str = ""


class Correction(Struct, frozen=True):
    admin: str
    action: Literal["void", "adjust", "bar", "unbar"]
    round: int = 0
    why: str = ""


class Ledger(Section):
    def __init__(self, database: Database, platform: str) -> None:
        super().__init__(database, platform)
        self._boards = Boards(database, platform)

    def add(self, community: str, entry: Entry, at: float) -> Mapping[str, int]:
        """Writes the entry and moves the balances with it. Returns the member's scores."""
        number = self._next("ledger", community)
        self._db.run(
            f"INSERT INTO ledger (platform, community, number, at, {_COLUMNS})"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (self._platform, community, number, at, *astuple(entry)),
        )
        changes = {"coins": entry.coins, "xp": entry.xp}
        return self._boards.add(community, entry.user, changes, number)

    def log(
        self,
        community: str,
        correction: Correction,
        touched: Iterable[tuple[str, int, int]],
        at: float,
    ) -> int:
        """`touched` are members, each with the change in coins and in XP. Returns its number."""
        number = self._next("corrections", community)
        self._db.run(
            "INSERT INTO corrections (platform, community, number, at, user_id, action, round, why)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (self._platform, community, number, at, *astuple(correction)),
        )
        self._db.run_many(
            "INSERT INTO corrected (platform, community, correction, user_id, coins, xp)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            [(self._platform, community, number, *change) for change in touched],
        )
        return number

    def _next(self, table: str, community: str) -> int:
        [(last,)] = self._db.all(
            f"SELECT max(number) FROM {table} WHERE platform = ? AND community = ?",
            (self._platform, community),
        )
        return int(last or 0) + 1
