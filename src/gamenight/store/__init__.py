"""Plain SQL that SQLite and PostgreSQL both accept, and its numbered migrations."""

from gamenight.store.database import Database, StoreUnavailable
from gamenight.store.opening import file_of, open_database
from gamenight.store.store import Store

__all__ = ["Database", "Store", "StoreUnavailable", "file_of", "open_database"]
