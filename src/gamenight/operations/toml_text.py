"""Writes what an operator typed as TOML."""

import json
from collections.abc import Iterable


def toml_string(words: str) -> str:
    # JSON's escapes are TOML's too, but TOML also forbids DEL and half a surrogate pair.
    whole = words.encode(errors="replace").decode()
    return json.dumps(whole, ensure_ascii=False).replace("\x7f", r"\u007f")


def toml_list(entries: Iterable[str]) -> str:
    return f"[{', '.join(map(toml_string, entries))}]"
