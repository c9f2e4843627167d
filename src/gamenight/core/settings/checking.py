"""Checks settings against their definitions, and lays a community's own over the general ones."""

import json
import re
import zoneinfo
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from gamenight.core.errors import SettingsProblem
from gamenight.core.settings.keys import CommunitySettings, Settings
from gamenight.core.typed import closest

Tree = Mapping[str, Any]
Checked = TypeVar("Checked", bound=CommunitySettings)


class Configuration:
    """The checked contents of a settings file. `aliases` are the games that it may name."""

    def __init__(self, tree: Tree, aliases: Collection[str]) -> None:
        self._aliases = aliases
        general = {key: value for key, value in tree.items() if key != "community"}
        self.general = self._checked(Settings, general, "")
        shared = {field.encode_name for field in msgspec.structs.fields(CommunitySettings)}
        self._base = {key: value for key, value in general.items() if key in shared - {"chats"}}
        self._own = _table(tree.get("community", {}), "community")
        self.of = lru_cache(maxsize=4096)(self._of)
        self.joined_chats = {chat: name for name in self._own for chat in self.of(name).chats}

    def _of(self, community: str, from_chat: str | None = None) -> CommunitySettings:
        """A community's settings. `from_chat` is JSON: what its admins have set by command."""
        if not from_chat and community not in self._own:
            return self.general
        path = f'community."{community}"'
        tree = _merged(self._base, _table(self._own.get(community, {}), path))
        if from_chat:
            return self._checked(CommunitySettings, _merged(tree, json.loads(from_chat)), "")
        return self._checked(CommunitySettings, tree, path)

    def _checked(self, kind: type[Checked], tree: Tree, path: str) -> Checked:
        settings: Checked = _value(definition(kind), tree, path, None)
        for alias in settings.games:
            if alias not in self._aliases:
                raise _unknown(_below(path, "games"), alias, self._aliases)
        _check_time_zone(settings.time_zone, _below(path, "timeZone"))
        return settings


def _merged(base: Tree, over: Tree) -> dict[str, Any]:
    result = dict(base)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        # A place's weights are one value: a size that is left out weighs 0.
        is_whole = key in ("default", "first", "second", "third")
        result[key] = _merged(base[key], value) if both_tables and not is_whole else value
    return result


@cache
def definition(kind: type) -> inspect.Type:
    return inspect.type_info(kind)


def unwrapped(kind: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    """The type without its `| None`, and its description and examples."""
    notes: dict[str, Any] = {}
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        if isinstance(kind, inspect.UnionType):
            kind = kind.types[0]
        else:
            notes |= kind.extra_json_schema or {}
            kind = kind.type
    return kind, notes


def legal_values(kind: inspect.Type) -> str:
    kind, notes = unwrapped(kind)
    match kind:
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(f'"{value}"' for value in values)
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(ge=lowest, le=highest):
            return f"a whole number from {lowest} to {highest}"
        case inspect.FloatType(ge=lowest, le=highest):
            return f"a number from {lowest} to {highest}"
        case inspect.StrType():
            return f'text like "{notes["examples"][0]}"' if "examples" in notes else "text"
        case inspect.TupleType(item_types=items):
            return f"two numbers in brackets, each {legal_values(items[0])}"
        case inspect.VarTupleType(item_type=item):
            return f"a list in brackets, each entry {legal_values(item)}"
    return "a table of keys"


def _value(declared: inspect.Type, value: Any, path: str, default: Any) -> Any:
    kind, _ = unwrapped(declared)
    match kind, value:
        case inspect.StructType() as table, dict():
            return _struct(table, value, path, default)
        case inspect.DictType(value_type=item), dict():
            return {key: _value(item, v, _below(path, key), None) for key, v in value.items()}
        case inspect.VarTupleType(item_type=item), list():
            return tuple(_value(item, entry, path, None) for entry in value)
        case inspect.TupleType(item_types=items), list() if len(items) == len(value):
            return tuple(_value(i, v, path, None) for i, v in zip(items, value, strict=True))
    if isinstance(kind, inspect.StrType) and type(value) is int:
        value = str(value)  # ids may be written as numbers
    if not _is_legal(kind, value):
        nearest = _nearest(value, kind.values) if isinstance(kind, inspect.LiteralType) else ""
        shown = json.dumps(value, default=str, ensure_ascii=False)[:60]
        raise SettingsProblem(
            f"The setting {path} cannot be {shown}{nearest}: make it {legal_values(declared)}."
        )
    return value


def _is_legal(kind: inspect.Type, value: Any) -> bool:
    match kind:
        case inspect.LiteralType(values=values):
            return value in values
        case inspect.BoolType():
            return isinstance(value, bool)
        case inspect.IntType(ge=lowest, le=highest) | inspect.FloatType(ge=lowest, le=highest):
            numbers = (int,) if isinstance(kind, inspect.IntType) else (int, float)
            return type(value) in numbers and bool(lowest <= value <= highest)
        case inspect.StrType(pattern=pattern):
            return isinstance(value, str) and (not pattern or bool(re.fullmatch(pattern, value)))
    return False


def _struct(kind: inspect.StructType, tree: Tree, path: str, default: Any) -> Any:
    fields = {field.encode_name: field for field in kind.fields}
    given = {}
    for key, value in tree.items():
        if key not in fields:
            raise _unknown(path, key, [*fields, *(["community"] if kind.cls is Settings else [])])
        field = fields[key]
        given[field.name] = _value(field.type, value, _below(path, key), field.default)
    kept = msgspec.structs.asdict(default) if isinstance(default, msgspec.Struct) else {}
    try:
        return kind.cls(**kept | given)
    except ValueError as error:
        raise SettingsProblem(f"In the setting {path}, {error}.") from None


def _table(value: Any, path: str) -> Tree:
    if not isinstance(value, dict):
        raise SettingsProblem(f'The setting {path} must be a table: write [community."ID"].')
    return value


def _check_time_zone(name: str, path: str) -> None:
    try:
        zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        nearest = _nearest(name, zoneinfo.available_timezones())
        raise SettingsProblem(
            f'The setting {path} cannot be "{name[:60]}"{nearest}: '
            'make it a time zone such as "UTC", "Europe/Berlin" or "America/New_York".'
        ) from None


def _unknown(path: str, key: str, known: Collection[str]) -> SettingsProblem:
    return SettingsProblem(
        f"There is no setting {_below(path, key[:60])}{_nearest(key, known)}: "
        f"the keys {'under ' + path if path else 'at the top'} are {', '.join(known)}."
    )


def _nearest(wrong: object, known: Collection[Any]) -> str:
    by_lower = {str(name).lower(): name for name in known}
    close = closest(str(wrong).lower(), by_lower)
    return f" (did you mean {by_lower[close[0]]}?)" if close else ""


def _below(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key
