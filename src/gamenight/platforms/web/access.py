"""Who may come in, and who is admin.

A link holds a key: the admin's or the friends'. A browser's cookie holds that key and a random
token of its own. The key admits it, and the token says which seats are its own, so new links lock
everyone out without costing anyone their seat.
"""

import secrets
from hashlib import sha256

from msgspec import Struct, json

from gamenight.store import Store

_MEMORY_KEY = "platform:keys"
_TOKEN_LENGTH = 32


def digest(*parts: str) -> str:
    return sha256(json.encode(parts)).hexdigest()[:32]


class Visitor(Struct, frozen=True):
    browser: str
    is_admin: bool


class Keys(Struct, frozen=True):
    installation: str  # public: it keeps the cookies of two databases on one computer apart
    admin: str
    friends: str

    @property
    def cookie_name(self) -> str:
        return f"gamenight-{self.installation}"

    def visitor(self, cookie: str, *, needs_key: bool) -> Visitor | None:
        token, _, key = cookie.partition(".")
        if not _is_token(token) or (needs_key and not self._rank(key)):
            return None
        return Visitor(digest(token), _same(key, self.admin))

    def cookie_for(self, old_cookie: str, offered_key: str) -> str:
        """Keeps the browser's token, and the better of its key and the one in its link."""
        token, _, old_key = old_cookie.partition(".")
        token = token if _is_token(token) else secrets.token_hex(_TOKEN_LENGTH // 2)
        return f"{token}.{max('', old_key, offered_key, key=self._rank)}"

    def _rank(self, key: str) -> int:
        return 2 if _same(key, self.admin) else 1 if _same(key, self.friends) else 0


def load_keys(store: Store, *, renew: bool) -> Keys:
    saved = store.memory.get(_MEMORY_KEY)
    keys = json.decode(saved, type=Keys) if saved else None
    if keys is None or renew:
        installation = keys.installation if keys else secrets.token_hex(4)
        keys = Keys(installation, secrets.token_hex(16), secrets.token_hex(16))
        store.memory.set(_MEMORY_KEY, json.encode(keys).decode())
    return keys


def link(url: str, key: str) -> str:
    """Browsers send no fragment, so the key stays out of any proxy's log."""
    return f"{url}#{key}"


def _is_token(token: str) -> bool:
    return len(token) == _TOKEN_LENGTH and token.isascii() and token.isalnum()


def _same(offered: str, key: str) -> bool:
    return offered.isascii() and secrets.compare_digest(offered, key)
