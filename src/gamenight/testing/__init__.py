"""A fake chat with a manual clock, so that a test reads like a transcript.

chat = FakeChat()
alice, bob = chat.people("Alice", "Bob")
alice.says("!rps @Bob")
alice.dms("rock")
assert "ALICE WINS!" in bob.dms("scissors")
"""

from gamenight.testing.chat import FakeChat
from gamenight.testing.conformance import check_game
from gamenight.testing.content import check_content
from gamenight.testing.people import Person
from gamenight.testing.posts import Post, Replies

__all__ = ["FakeChat", "Person", "Post", "Replies", "check_content", "check_game"]
