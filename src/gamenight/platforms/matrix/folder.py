"""The private folder that holds the bot's session and keys. They are only of use together."""

import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from gamenight.core.errors import Problem
from gamenight.runtime.private_files import write_private

Saved = TypeVar("Saved")


class Session(Struct, frozen=True):
    homeserver: str
    user: str
    device: str
    token: str
    pickle_key: str  # locks the key store


class Identity(Struct, frozen=True):
    """The seeds of the account's cross-signing keys, in hex. They outlast a device."""

    master: str
    self_signing: str


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.key_store = path / "keys.db"
        self._session = path / "session.json"
        self._identity = path / "cross-signing.json"
        self._throttled = path / "last-rate-limit"

    def session(self, homeserver: str, user: str) -> Session | None:
        """None unless it is for this account, and its keys are there too."""
        saved = self._read(self._session, Session)
        is_usable = saved and (saved.homeserver, saved.user) == (homeserver, user)
        return saved if is_usable and self.key_store.exists() else None

    def save(self, session: Session) -> None:
        write_private(self._session, msgspec.json.encode(session).decode())

    def start_afresh(self) -> None:
        """Makes way for a new device."""
        self._session.unlink(missing_ok=True)
        write_private(self.key_store, "")  # SQLite would make it readable by all

    def identity(self) -> Identity:
        """Made on first use, and saved before the server hears of it."""
        identity = self._read(self._identity, Identity)
        if identity is None:
            identity = Identity(secrets.token_hex(32), secrets.token_hex(32))
            write_private(self._identity, msgspec.json.encode(identity).decode())
        return identity

    def note_throttling(self) -> None:
        with suppress(OSError):
            self._throttled.touch(mode=0o600)

    def seconds_since_throttling(self) -> float | None:
        return time.time() - self._throttled.stat().st_mtime if self._throttled.exists() else None

    def _read(self, path: Path, kind: type[Saved]) -> Saved | None:
        try:
            return msgspec.json.decode(path.read_bytes(), type=kind)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise Problem(
                f"{path} cannot be read ({error.strerror}): run the bot as the user who owns it."
            ) from None
        except ValueError:
            raise Problem(
                f"{path} is damaged: restore it from a backup, "
                "or delete it and start once with MATRIX_PASSWORD set."
            ) from None
