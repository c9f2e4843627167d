"""The parts of signal-cli's JSON that are read. People are known by UUID alone."""

import re

from msgspec import Struct

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
GROUP_ID = re.compile(r"[A-Za-z0-9+/]{43}=")
PHONE_NUMBER = re.compile(r"\+\d{5,15}")

MENTION_MARK = "\ufffc"  # stands in the text where the apps show a mention


class _Json(Struct, frozen=True, rename="camel"):
    pass


class Person(_Json, frozen=True):
    uuid: str | None = None
    number: str | None = None
    is_admin: bool = False


class Group(_Json, frozen=True):
    id: str
    name: str | None = None
    is_member: bool = False
    is_blocked: bool = False
    members: tuple[Person, ...] = ()
    pending_members: tuple[Person, ...] = ()
    requesting_members: tuple[Person, ...] = ()
    permission_send_message: str = "EVERY_MEMBER"

    @property
    def member_ids(self) -> set[str]:
        return {person.uuid for person in self.members if person.uuid}

    @property
    def invited_ids(self) -> set[str]:
        return {person.uuid for person in self.pending_members if person.uuid}

    @property
    def admin_ids(self) -> set[str]:
        return {person.uuid for person in self.members if person.uuid and person.is_admin}

    def invites(self, account: str) -> bool:
        return any(person.number == account for person in self.pending_members)

    def is_run_by(self, account: str) -> bool:
        return any(person.is_admin and person.number == account for person in self.members)


class GroupChange(_Json, frozen=True):
    group_id: str = ""  # only where a group was made


class Profile(_Json, frozen=True):
    given_name: str | None = None
    family_name: str | None = None


class Contact(_Json, frozen=True):
    uuid: str | None = None
    profile: Profile | None = None

    @property
    def profile_name(self) -> str:
        profile = self.profile or Profile()
        return " ".join(filter(None, (profile.given_name, profile.family_name)))


class Attempt(_Json, frozen=True):
    """How a send went for one recipient."""

    type: str
    retry_after_seconds: float | None = None
    token: str | None = None  # Signal wants a captcha to be solved


class Sent(_Json, frozen=True):
    timestamp: int  # it is also the message's id
    results: tuple[Attempt, ...] = ()


class MentionRange(_Json, frozen=True):
    """In UTF-16 units. Its `name` is left unread, since that is a phone number or a UUID."""

    start: int
    length: int
    uuid: str | None = None


class GroupInfo(_Json, frozen=True):
    group_id: str
    revision: int = 0
    type: str | None = None


class DataMessage(_Json, frozen=True):
    message: str | None = None
    mentions: tuple[MentionRange, ...] = ()
    group_info: GroupInfo | None = None


class Envelope(_Json, frozen=True):
    """Edits, receipts, typing and the account's other devices use keys that are not here."""

    timestamp: int = 0  # by the sender's clock
    server_received_timestamp: int = 0
    server_delivered_timestamp: int = 0
    source_uuid: str | None = None
    source_name: str | None = None
    data_message: DataMessage | None = None


class Fault(_Json, frozen=True):
    type: str | None = None


class Notice(_Json, frozen=True):
    """A `receive` notification. One that is meant for a subscriber holds another in `result`."""

    result: "Notice | None" = None
    account: str | None = None
    envelope: Envelope = Envelope()
    exception: Fault | None = None


def anonymous(words: str) -> str:
    """The words without phone numbers and UUIDs."""
    return PHONE_NUMBER.sub("…", UUID.sub("…", words))
