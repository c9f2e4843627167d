"""One Signal account as signal-cli's commands show it, with the people and groups around it."""

import base64
import re
from dataclasses import dataclass, field
from hashlib import sha256

ACCOUNT = "+12025550100"
BOT = "cccccccc-0000-4000-8000-000000000003"

DATA_URI = re.compile(r"data:[\w.+-]+/[\w.+-]+;filename=([\w.-]+);base64,([A-Za-z0-9+/=]+)")
STYLES = ("BOLD", "ITALIC", "SPOILER", "STRIKETHROUGH", "MONOSPACE")
PERMISSIONS = {"every-member": "EVERY_MEMBER", "only-admins": "ONLY_ADMINS"}
TOTAL_FAILURES = {
    "IDENTITY_FAILURE": (-4, "Failed to send message due to untrusted identities"),
    "RATE_LIMIT_FAILURE": (-5, "Failed to send message due to rate limiting"),
}


class Refusal(Exception):
    def __init__(self, code, message, data=None):
        super().__init__(message)
        self.error = {"code": code, "message": message, "data": data}


class Misuse(Refusal):
    """What the real daemon would let pass, to the bot's harm. It fails the test."""

    def __init__(self, message):
        super().__init__(-32602, message)


@dataclass(eq=False)
class Message:
    chat: str | None
    stamp: int
    text: str
    mentions: list[tuple[int, int, str]]
    styles: list[tuple[int, int, str]]
    files: tuple[tuple[str, bytes], ...]


@dataclass(eq=False)
class Person:
    uuid: str
    name: str | None
    number: str | None = None
    must_accept: bool = False  # the bot lacks their profile key, so it can only invite them
    failure: dict | None = None  # how sends to them go
    inbox: list[Message] = field(default_factory=list)


@dataclass(eq=False)
class Group:
    id: str
    name: str
    members: set[str]
    admins: set[str]
    pending: set[str] = field(default_factory=set)
    requesting: set[str] = field(default_factory=set)
    description: str = ""
    revision: int = 0
    permissions: dict[str, str] = field(default_factory=dict)
    is_known: bool = True  # to the daemon

    @property
    def everyone(self):
        return self.members | self.pending | self.requesting


class Account:
    def __init__(self, clock):
        self.clock = clock
        self.people = {BOT: Person(BOT, "Game Night", ACCOUNT)}
        self.groups = {}
        self.is_online = True
        self.hides_invited_uuids = False
        self.admin_deletions = []
        self._last_stamp = 0

    def person(self, name, **traits):
        uuid = f"aaaaaaaa-0000-4000-8000-{len(self.people):012x}"
        self.people[uuid] = Person(uuid, name, **traits)
        return self.people[uuid]

    def group(self, name, members=(BOT,), admins=(), chat=None):
        chat = chat or base64.b64encode(sha256(b"%d" % len(self.groups)).digest()).decode()
        self.groups[chat] = Group(chat, name, set(members), set(admins))
        return self.groups[chat]

    def stamp(self):
        self._last_stamp = max(self._last_stamp + 1, int(self.clock() * 1000))
        return self._last_stamp

    def send(self, group_id=None, recipients=(), message="", mentions=(), text_styles=(), **more):
        group = self._writable(group_id) if group_id else None
        if not (group or recipients):
            raise Refusal(-1, "No recipients given")
        files = tuple(_attachment(uri) for uri in more.get("attachments", ()))
        if not (message or files):
            raise Refusal(-1, "Sending empty message is not allowed")
        if len(message.encode()) > 2000:
            raise Misuse("the text would be cut, and attached as a file")
        styles = _ranges(text_styles, message)
        if wrong := [style for _, _, style in styles if style not in STYLES]:
            raise Refusal(-1, f"Invalid style: {wrong[0]}")
        sent = Message(group_id, self.stamp(), message, _ranges(mentions, message), styles, files)
        readers = [self._known(uuid) for uuid in (group.members - {BOT} if group else recipients)]
        outcome = self._outcome(readers, sent.stamp, group_id)
        for person in readers:
            if not person.failure:
                person.inbox.append(sent)
        return outcome

    def remote_delete(self, group_id, target_timestamp):
        readers = [self.people[uuid] for uuid in self._writable(group_id).members - {BOT}]
        for person in readers:
            person.inbox = [each for each in person.inbox if each.stamp != target_timestamp]
        return self._outcome(readers, self.stamp(), group_id)

    def send_admin_delete(self, group_id, target_author, target_timestamp):
        group = self._writable(group_id)
        if BOT in group.admins:  # else it is sent all the same, and every app drops it
            self.admin_deletions.append((target_author, target_timestamp))
        return self._outcome(
            [self.people[u] for u in group.members - {BOT}], self.stamp(), group_id
        )

    def update_group(self, group_id=None, name=None, members=(), remove_members=(), **details):
        self._need_network(-32603)
        if group_id is None and not self.people[BOT].name:
            raise Refusal(-32603, "Failed to send message: Failed to create group (IOException)")
        group = self._group(group_id) if group_id else self.group(name or "", admins=[BOT])
        before = repr(group)
        if BOT in group.pending:
            group.pending.remove(BOT)
            group.members.add(BOT)
        self._need_membership(group)
        self._change_members(group, members, remove_members)
        group.name = name or group.name
        group.description = details.pop("description", group.description)
        for key, value in details.items():
            if value not in PERMISSIONS:
                raise Refusal(-1, f"Invalid group permission: {value}")
            group.permissions[key.removeprefix("set_permission_")] = PERMISSIONS[value]
        if group_id and repr(group) == before:
            return {}
        group.revision += 1
        told = [self._result(self.people[uuid], None) for uuid in group.members - {BOT}]
        made = {} if group_id else {"groupId": group.id}
        return {**made, "timestamp": self.stamp(), "results": told}

    def quit_group(self, group_id, admins=(), delete=False):
        if group_id not in self.groups or not self.groups[group_id].is_known:
            raise Refusal(-1, f"Failed to send to group: Group not found: {group_id}")
        self._need_network(-3)
        group, outcome = self.groups[group_id], {}
        if BOT in group.members:
            heirs = group.members.intersection(admins)
            if group.admins == {BOT} and len(group.members) > 1 and not heirs - {BOT}:
                raise Refusal(
                    -1,
                    "You need to specify a new admin with --admin: "
                    f"User is last admin in group: {group.name} ({group.id})",
                )
            group.members.remove(BOT)
            group.admins = (group.admins | heirs) - {BOT}
            outcome = {"timestamp": self.stamp(), "results": []}
        group.is_known = not delete
        return outcome

    def list_groups(self, group_id=None):
        groups = [group for group in self.groups.values() if group.is_known]
        return [self._listed(group) for group in groups if group_id in (None, group.id)]

    def list_contacts(self, recipients, all_recipients=False):
        people = [each for each in self.people.values() if {each.uuid, each.number} & {*recipients}]
        return [_contact(person) for person in people if all_recipients]

    def list_devices(self):
        self._need_network(-3)
        return [{"id": 1, "name": None, "createdTimestamp": 0, "lastSeenTimestamp": 0}]

    def update_profile(self, given_name):
        self.people[BOT].name = given_name
        return {}

    def _change_members(self, group, added, removed):
        if removed and BOT not in group.admins:
            raise Refusal(-32603, "Failed to send message: [403] (AuthorizationFailedException)")
        for person in map(self._known, added):
            if person.uuid in group.pending:
                raise Misuse("an invitation would be made twice")
            if person.uuid not in group.members:
                (group.pending if person.must_accept else group.members).add(person.uuid)
        for uuid in {self._known(address).uuid for address in removed} - {BOT}:
            for people in (group.members, group.admins, group.pending, group.requesting):
                people.discard(uuid)

    def _known(self, address):
        by_number = (person for person in self.people.values() if person.number == address)
        if person := self.people.get(address) or next(by_number, None):
            return person
        raise Misuse(f"{address} would be taken for a stranger's number")

    def _group(self, group_id):
        if not (isinstance(group_id, str) and re.fullmatch(r"[\w+/]{43}=", group_id)):
            raise Refusal(-1, f"Invalid group id: {group_id}")
        if group_id not in self.groups or not self.groups[group_id].is_known:
            raise Refusal(-1, f"Group not found: {group_id}")
        return self.groups[group_id]

    def _writable(self, group_id):
        group = self._group(group_id)
        self._need_membership(group)
        if group.permissions.get("send_messages") == "ONLY_ADMINS" and BOT not in group.admins:
            raise Refusal(-1, f"User is not allowed to send message to group: {group.name}")
        return group

    def _need_membership(self, group):
        if BOT not in group.members:
            raise Refusal(-1, f"User is not a member in group: {group.name} ({group.id})")

    def _need_network(self, code):
        if not self.is_online:
            raise Refusal(code, "Failed to send message: Connection closed! (IOException)")

    def _outcome(self, readers, stamp, group_id):
        results = [self._result(person, group_id) for person in readers]
        outcome, kinds = {"timestamp": stamp, "results": results}, {r["type"] for r in results}
        if not kinds or "SUCCESS" in kinds:
            return outcome
        special = TOTAL_FAILURES.get(kinds.pop()) if len(kinds) == 1 else None
        raise Refusal(*(special or (-1, "Failed to send message")), {"response": outcome})

    def _result(self, person, group_id):
        return {
            "recipientAddress": {"uuid": person.uuid, "number": person.number, "username": None},
            **({"groupId": group_id} if group_id else {}),
            **(person.failure or {"type": "SUCCESS" if self.is_online else "NETWORK_FAILURE"}),
        }

    def _listed(self, group):
        def addresses(uuids):
            return [{"number": self.people[uuid].number, "uuid": uuid} for uuid in uuids]

        hidden = {"uuid": None} if self.hides_invited_uuids else {}
        return {
            "id": group.id,
            "name": group.name,
            "description": group.description,
            "isMember": BOT in group.members,
            "isBlocked": False,
            "messageExpirationTime": 0,
            "members": [
                {**each, "isAdmin": each["uuid"] in group.admins}
                for each in addresses(group.members)
            ],
            "pendingMembers": [each | hidden for each in addresses(group.pending)],
            "requestingMembers": addresses(group.requesting),
            "admins": addresses(group.admins),
            "banned": [],
            "permissionAddMember": group.permissions.get("add_member", "EVERY_MEMBER"),
            "permissionEditDetails": group.permissions.get("edit_details", "EVERY_MEMBER"),
            "permissionSendMessage": group.permissions.get("send_messages", "EVERY_MEMBER"),
            "groupInviteLink": None,
        }


def _attachment(uri):
    if not (parts := DATA_URI.fullmatch(uri)):
        raise Misuse(f"{uri[:60]} would be read as a path")
    return parts[1], base64.b64decode(parts[2])


def _ranges(written, text):
    if not all(isinstance(each, str) for each in written):
        raise Refusal(-32603, "class java.util.LinkedHashMap cannot be cast to java.lang.String")
    ranges = [(int(a), int(b), what) for a, b, what in (each.split(":", 2) for each in written)]
    if any(start + length > len(text.encode("utf-16-le")) // 2 for start, length, _ in ranges):
        raise Misuse("a range is outside the text")
    return ranges


def _contact(person):
    given, _, family = (person.name or "").partition(" ")
    profile = {"givenName": given, "familyName": family or None}
    return {
        "number": person.number,
        "uuid": person.uuid,
        "name": "",
        **dict.fromkeys(("isArchived", "isBlocked", "isHidden", "unregistered"), False),
        "profileSharing": False,
        "messageExpirationTime": 0,
        "profile": {**profile, "lastUpdateTimestamp": 0, "hasAvatar": False} if given else None,
    }
