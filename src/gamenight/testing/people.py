"""The members of a fake chat."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gamenight.core.effects import Send
from gamenight.core.events import Joined, Left, Mention, Posted, Pressed
from gamenight.testing.posts import Post, Replies

if TYPE_CHECKING:
    from gamenight.testing.chat import FakeChat


@dataclass
class Person:
    """Each action returns what the bot posted because of it."""

    fake: "FakeChat"
    id: str
    name: str
    chat: str = "lobby"  # where they write, unless a call names another chat
    community: str = "default"
    admin: bool = False
    roles: tuple[str, ...] = ()
    bot: bool = False

    def says(self, text: str, *, chat: str | None = None, at: float | None = None) -> Replies:
        """`@Name` mentions that person. `at` is the chat server's stamp, by default now."""
        return self.fake.hear(self.message(text, chat or self.chat, at))

    def dms(self, text: str, *, at: float | None = None) -> Replies:
        return self.fake.hear(self.message(text, None, at))

    def presses(self, label: str, *, on: Post | None = None, at: float | None = None) -> Replies:
        """Presses a button on the newest message that they can see it on."""
        visible = (post for post in reversed(self.fake.posts) if post.user in (None, self.id))
        post = on or next((post for post in visible if label in post.buttons), None)
        if post is None:
            raise LookupError(f"{self.name} sees no button called {label}")
        button = post.message.buttons[post.buttons.index(label)].id
        return self.fake.hear(Pressed(**self._from(post.chat, at), message=post.ref, button=button))

    def joins(self, chat: str) -> Replies:
        return self.fake.hear(Joined(self.fake.new_id(), chat, self.id))

    def leaves(self, chat: str) -> Replies:
        return self.fake.hear(Left(self.fake.new_id(), chat, self.id))

    def closes_dms(self) -> None:
        self.fake.refuse(lambda e: isinstance(e, Send) and e.chat is None and e.user == self.id)

    def message(self, text: str, chat: str | None, at: float | None = None) -> Posted:
        """An event for `FakeChat.hear`, to repeat it or to send several at once."""
        found: dict[int, Person] = {}
        for person in sorted(self.fake.everyone, key=lambda person: len(person.name)):
            if (place := text.find(f"@{person.name}")) >= 0:
                found[place] = person
        mentions = tuple(Mention(p.id, p.name, p.bot) for _, p in sorted(found.items()))
        return Posted(**self._from(chat, at), text=text, mentions=mentions)

    def _from(self, chat: str | None, at: float | None) -> dict[str, Any]:
        return {
            "id": self.fake.new_id(),
            "chat": chat,
            "user": self.id,
            "name": self.name,
            "community": self.community,
            "roles": self.roles,
            "admin": self.admin,
            "bot": self.bot,
            "at": at,
        }
