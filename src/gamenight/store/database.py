"""What the store needs of a database."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from gamenight.core.errors import Problem

Row = tuple[Any, ...]
Values = Sequence[Any]


class StoreUnavailable(Problem):
    """The database failed, through no fault of the event in hand. Nothing was stored."""


class Database(Protocol):
    """One connection, used by one thread at a time. Parameters are written `?`."""

    def run(self, sql: str, values: Values = ()) -> int:
        """Returns the number of rows changed."""

    def run_many(self, sql: str, rows: Iterable[Values]) -> None: ...

    def one(self, sql: str, values: Values = ()) -> Row | None: ...

    def all(self, sql: str, values: Values = ()) -> list[Row]: ...

    def transaction(self) -> AbstractContextManager[None]:
        """Commits durably at the end, or rolls back on any error."""

    def lock(self, key: str) -> None:
        """Keeps other processes from the same key until the transaction ends."""

    def next_id(self, counter: str) -> int:
        """A number from 1 up that this counter has never given to a committed transaction."""

    def close(self) -> None: ...


class Section:
    """The queries on one subject, for one platform."""

    def __init__(self, database: Database, platform: str) -> None:
        self._db = database
        self._platform = platform
