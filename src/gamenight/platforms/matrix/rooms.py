"""What the bot knows of its rooms. The server tells it all again at every start."""

import asyncio
import math
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from gamenight.core.people import one_line
from gamenight.platforms.matrix.homeserver import Json
from gamenight.platforms.matrix.wire import PARTNER, News, RoomEvent, RoomNews

PURPOSE = "gamenight.purpose"  # in the creation event of a room that the bot made
MODERATOR = 50
_KEY_LIFE = {"rotation_period_msgs": 100, "rotation_period_ms": 604_800_000}  # at most
_LISTED_CREATORS = {str(version) for version in range(1, 12)}  # room versions


@dataclass
class Room:
    id: str
    name: str = ""
    is_encrypted: bool = False
    encryption: Json = field(default_factory=dict)
    is_space: bool = False
    successor: str = ""  # the room that an upgrade has put in its place
    history: str = "shared"
    creation: RoomEvent | None = None
    levels: Json | None = None
    memberships: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)

    def apply(self, event: RoomEvent) -> None:
        content = event.content
        match event.type, event.state_key:
            case "m.room.member", str(user):
                self.memberships[user] = str(content.get("membership"))
                if content.get("membership") in ("join", "invite"):
                    self.names[user] = _text(content, "displayname")
            case "m.room.create", "":
                self.creation, self.is_space = event, content.get("type") == "m.space"
            case "m.room.encryption", "":
                self.is_encrypted = True  # for good, whatever later events say
                self.encryption = content
            case "m.room.tombstone", "":
                self.successor = one_line(_text(content, "replacement_room"))
            case "m.room.power_levels", "":
                self.levels = content
            case "m.room.history_visibility", "":
                self.history = _text(content, "history_visibility")
            case "m.room.name", "":
                self.name = one_line(_text(content, "name"))

    def has(self, user: str) -> bool:
        return self.memberships.get(user) == "join"

    def expects(self, user: str) -> bool:
        """They are in it, or invited."""
        return self.memberships.get(user) in ("join", "invite")

    def people(self) -> list[str]:
        return [user for user in self.memberships if self.expects(user)]

    def readers(self) -> list[str]:
        """Who may read what is sent now, at once or after accepting an invitation."""
        return [user for user in self.people() if self.has(user) or self.history != "joined"]

    def key_life(self) -> tuple[int, timedelta]:
        """For how many messages, and how long, one key may be used here."""
        count, milliseconds = (
            min(most, _level(self.encryption, name, most)) for name, most in _KEY_LIFE.items()
        )
        return max(1, count), timedelta(milliseconds=max(60_000, milliseconds))

    def name_of(self, user: str) -> str:
        return self.names.get(user) or user[1:].partition(":")[0]

    def power_of(self, user: str) -> float:
        if self.creation and self._has_endless_power(self.creation, user):
            return math.inf
        if self.levels is None:
            return 100 if self.creation and user == self.creation.sender else 0
        return _level(self.levels.get("users"), user, _level(self.levels, "users_default", 0))

    def is_moderator(self, user: str) -> bool:
        return self.has(user) and self.power_of(user) >= MODERATOR

    def may_post(self, user: str) -> bool:
        kind = "m.room.encrypted" if self.is_encrypted else "m.room.message"
        usual = _level(self.levels, "events_default", 0)
        return self.power_of(user) >= _level((self.levels or {}).get("events"), kind, usual)

    def may_delete_for_others(self, user: str) -> bool:
        return self.power_of(user) >= _level(self.levels, "redact", MODERATOR)

    @staticmethod
    def _has_endless_power(creation: RoomEvent, user: str) -> bool:
        """From room version 12 on, creators have that, and the power levels leave them out."""
        if str(creation.content.get("room_version", "1")) in _LISTED_CREATORS:
            return False
        others = creation.content.get("additional_creators")
        return user == creation.sender or (isinstance(others, list) and user in others)


@dataclass(frozen=True)
class Invitation:
    room: str
    sender: str
    is_direct: bool


class Rooms:
    def __init__(self, me: str) -> None:
        self.me = me
        self.joined: dict[str, Room] = {}
        self.invitations: dict[str, Invitation] = {}
        self.partners: dict[str, str] = {}  # by room, for DMs that the other person opened
        self._changed = asyncio.Event()

    def apply(self, news: News) -> None:
        for room_id in news.rooms.leave:
            self.drop(room_id)
        for room_id, invited in news.rooms.invite.items():
            self.joined.pop(room_id, None)
            self._note_invitation(room_id, invited)
        for room_id, joined in news.rooms.join.items():
            self._update(room_id, joined)
        self._changed.set()
        self._changed = asyncio.Event()

    def drop(self, room_id: str) -> None:
        for table in (self.joined, self.invitations, self.partners):
            table.pop(room_id, None)

    async def until(self, holds: Callable[[], object], seconds: float) -> bool:
        """Waits for news that makes it true. False if none came in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not holds():
                    await self._changed.wait()
        return bool(holds())

    def purpose_of(self, room: Room) -> str:
        """Why the bot made it; empty if someone else did."""
        is_ours = room.creation and room.creation.sender == self.me
        return _text(room.creation.content, PURPOSE) if room.creation and is_ours else ""

    def partner_in(self, room: Room) -> str:
        """Whose DM it is; empty for a group."""
        kind, _, user = self.purpose_of(room).partition(" ")
        return user if kind == "dm" else self.partners.get(room.id, "")

    def is_private(self, room: Room) -> bool:
        """It is a DM, with its person in it or invited, and nobody else."""
        return set(room.people()) == {self.me, self.partner_in(room)}

    def groups(self) -> list[Room]:
        return [r for r in self.joined.values() if not self.partner_in(r) and not r.is_space]

    def welcomes(self, invitation: Invitation, inviters: Collection[str]) -> bool:
        """Any player may open a DM, but only the chosen may bring the bot into a group."""
        sender = invitation.sender
        return sender in inviters or (
            invitation.is_direct and any(room.has(sender) for room in self.groups())
        )

    def _update(self, room_id: str, news: RoomNews) -> None:
        self.invitations.pop(room_id, None)
        room = self.joined.get(room_id) or Room(room_id)
        for event in (*news.state.events(), *news.timeline.events()):
            room.apply(event)
        if room.creation is None:  # late news of a room that the bot has just left
            return
        self.joined[room_id] = room
        for note in news.account_data.events():
            if note.type == PARTNER:
                self.partners[room_id] = _text(note.content, "user")

    def _note_invitation(self, room_id: str, news: RoomNews) -> None:
        for event in news.invite_state.events():
            if event.moves() == (self.me, "invite"):
                is_direct = event.content.get("is_direct") is True
                self.invitations[room_id] = Invitation(room_id, event.sender, is_direct)


def _text(content: Json, key: str) -> str:
    value = content.get(key)
    return value if isinstance(value, str) else ""


def _level(table: object, key: str, default: int) -> int:
    try:  # old room versions allow "50"
        return int(table[key]) if isinstance(table, dict) else default
    except (KeyError, TypeError, ValueError):
        return default
