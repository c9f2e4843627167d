import base64
from dataclasses import dataclass

import pytest

from tests.platforms.contract import DM, PlatformContract, Seen
from tests.platforms.pipe.bridge import Bridge


@dataclass
class User:
    bridge: Bridge
    id: str
    name: str
    admin: bool

    async def say(self, text, *, chat=None, mentions=()):
        self._send(
            type="message",
            chat=None if chat == DM else chat or "lobby",
            text=text.format(*(f"@{user.name}" for user in mentions)),
            mentions=[{"user": user.id, "name": user.name} for user in mentions],
        )

    async def press(self, label):
        *_, (line, button) = (
            (line, button)
            for line in self._lines("send")
            for button in line["buttons"]
            if button["label"] == label and line["user"] in (None, self.id)
        )
        self._send(type="press", chat=line["chat"], message=line["id"], button=button["id"])

    async def seen(self, chat=None):
        return [
            Seen(
                line["text"],
                tuple(button["label"] for button in line["buttons"]),
                tuple((file["name"], base64.b64decode(file["base64"])) for file in line["files"]),
                self.id in line["pings"],
            )
            for line in self._lines("send")
            if (line["chat"] or DM) == (chat or "lobby") and line["user"] in (None, self.id)
        ]

    async def rooms(self):
        left = {line["chat"] for line in self._lines("remove_member") if line["user"] == self.id}
        opened = [line["chat"] for line in self._lines("open_room") if self.id in line["members"]]
        return [room for room in opened if room not in left]

    def _send(self, **fields):
        self.bridge.send({"user": self.id, "name": self.name, "admin": self.admin, **fields})

    def _lines(self, kind):
        return [line for line in self.bridge.output.values() if line["type"] == kind]


class World:
    has_buttons = True

    def __init__(self, folder):
        self.bridge = Bridge(folder)
        self.users = []

    async def user(self, name, *, admin=False):
        self.users.append(User(self.bridge, f"u{len(self.users)}", name, admin))
        return self.users[-1]

    async def start(self, settings):
        self.bridge.start(settings)

    async def stop(self):
        self.bridge.kill()

    async def wait(self, seconds):
        self.bridge.advance(seconds)


class TestPipe(PlatformContract):
    @pytest.fixture
    def world(self, tmp_path):
        world = World(tmp_path)
        yield world
        world.bridge.kill()
