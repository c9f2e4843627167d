"""Slash commands, made from the command table and read back into command lines."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from discord import AppCommandOptionType as OptionType

from gamenight.core.commands import COMMANDS, Command

MOST_CHOICES = 25
MOST_PLAYERS = 8
_IN_SERVERS, _IN_DMS = 0, 1
_SERVER_INSTALL = 0

# A command with subcommands cannot be used bare, so its bare form needs a word of its own.
_BARE_WORDS = {"game": "play", "rps": "challenge"}
_NUMBERS = ("seconds", "page", "rounds", "round", "table")
_DESCRIPTIONS = {
    "alias": "Which game",
    "amount": "How much to add or take away, as +50 or -50",
    "category": "A trivia category or a pack",
    "item": "Its name in the shop",
    "member": "Whom it is about",
    "page": "Which page",
    "player": "Whom to play",
    "points": "A number of points, or all",
    "round": "The round's number",
    "rounds": "How many rounds",
    "seconds": "Time to answer, from 5 to 300",
    "table": "The table's number",
    "topic": "duel, craps, quick, scores, admin or privacy",
    "type": "Which leaderboard",
    "why": "The reason",
}

Json = dict[str, Any]


@dataclass(frozen=True)
class Menus:
    """What the options offer, which a platform cannot look up by itself."""

    games: Mapping[str, str]  # names by alias
    boards: Sequence[str]


def definitions(menus: Menus) -> list[Json]:
    commands = sorted(COMMANDS, key=_first_word)
    return [
        _definition(word, list(family), menus) for word, family in groupby(commands, _first_word)
    ]


def command_line(data: Json) -> str:
    """The line that someone would have typed, without its prefix."""
    words, given = _chosen(data)
    command = command_of(data)
    if command is None:
        return " ".join(words)  # registered by another version
    declared = [option["name"] for option in _options(command, Menus({}, ()))]
    values = (given[name] for name in declared if name in given)
    return " ".join([command.name, *map(_typed, values)])


def command_of(data: Json) -> Command | None:
    words, _ = _chosen(data)
    return next((command for command in COMMANDS if _words(command) == words), None)


def completions(data: Json, menus: Menus) -> list[tuple[str, str]]:
    """The label and alias of each game that fits what has been typed so far."""
    typed = str(_chosen(data)[1].get("alias", {}).get("value", "")).strip().lower()
    labels = {alias: f"{name} ({alias})"[-100:] for alias, name in menus.games.items()}
    fitting = [alias for alias, label in labels.items() if typed in label.lower()]
    fitting.sort(key=lambda alias: not alias.startswith(typed))
    return [(labels[alias], alias) for alias in fitting[:MOST_CHOICES]]


def _first_word(command: Command) -> str:
    return command.name.split()[0]


def _words(command: Command) -> list[str]:
    bare_word = _BARE_WORDS.get(command.name)
    return [command.name, bare_word] if bare_word else command.name.split()


def _definition(name: str, family: list[Command], menus: Menus) -> Json:
    if len(family) == 1:
        options = list(_options(family[0], menus))
    else:
        options = [
            _option(OptionType.subcommand, _words(command)[1], _summary(command))
            | {"options": list(_options(command, menus))}
            for command in family
        ]
    in_dms = any(command.in_dms for command in family)
    return {
        "type": 1,
        "name": name,
        "description": _summary(family[0]),
        "options": options,
        "contexts": [_IN_SERVERS, _IN_DMS] if in_dms else [_IN_SERVERS],
        # With User Install on, people could otherwise take these to servers without the bot.
        "integration_types": [_SERVER_INSTALL],
    }


def _summary(command: Command) -> str:
    return f"Admins: {command.summary}" if command.admins_only else command.summary


def _options(command: Command, menus: Menus) -> Iterator[Json]:
    for bracket, argument in re.findall(r"([<\[])(.+?)[>\]]", command.usage):
        required = {"required": bracket == "<"}
        if argument != "@players":
            yield _argument(argument, menus) | required
            continue
        for seat in range(1, MOST_PLAYERS + 1):
            about = "The first shooter" if seat == 1 else "Another player"
            yield _option(OptionType.user, f"player{seat}", about) | (required if seat == 1 else {})


def _argument(argument: str, menus: Menus) -> Json:
    name = argument.removeprefix("@")
    about = _DESCRIPTIONS.get(name, name)
    if name != argument:
        return _option(OptionType.user, name, about)
    if name in _NUMBERS:
        return _option(OptionType.integer, name, about)
    if " " in name:  # a small grammar of its own, such as `set KEY VALUE | unset KEY`
        return _option(OptionType.string, "action", about)
    if "|" in name:
        return _choice("kind", name.replace("|", " or "), name.split("|"))
    if name == "confirm":
        return _choice(name, "This cannot be undone", [name])
    if name == "type":
        return _choice(name, about, menus.boards)
    return _option(OptionType.string, name, about) | {"autocomplete": name == "alias"}


def _option(kind: OptionType, name: str, description: str) -> Json:
    return {"type": kind.value, "name": name, "description": description}


def _choice(name: str, description: str, values: Sequence[str]) -> Json:
    choices = [{"name": value, "value": value} for value in values]
    return _option(OptionType.string, name, description) | {"choices": choices}


def _chosen(data: Json) -> tuple[list[str], dict[str, Json]]:
    """The command's one or two words, and its options by name."""
    words, options = [data["name"]], data.get("options", [])
    if options and options[0]["type"] == OptionType.subcommand.value:
        words, options = [*words, options[0]["name"]], options[0].get("options", [])
    return words, {option["name"]: option for option in options}


def _typed(option: Json) -> str:
    is_user = option["type"] == OptionType.user.value
    return f"<@{option['value']}>" if is_user else str(option["value"])
