"""A game is a pure function from a state and an input to the next state.

Time, chance and the platform's abilities come in with the `Turn`, and whatever the game wants
done goes out with it. The host stores both in one transaction.
"""

from collections.abc import Collection
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from gamenight.core.capabilities import Capabilities
from gamenight.core.chance import Chance
from gamenight.core.effects import Effect, Send
from gamenight.core.inputs import Input
from gamenight.core.messages import Button, Message, as_message
from gamenight.core.text import Text

State = TypeVar("State")

DELIVERY_PATIENCE = 300  # seconds that a game waits to hear whether its prompt arrived


class Refused(Exception):
    """A command or move that changes nothing. The words say why, and what to do."""

    def __init__(self, words: Text) -> None:
        super().__init__()
        self.words = words


class Request(Struct, frozen=True):
    effect: Effect
    tag: str = ""  # with a tag, the game hears `Sent` or `Unsent`
    lifetime: float | None = None  # seconds after which it is not worth carrying out


class Reply(Struct, frozen=True):
    """Words for whoever made the move."""

    message: Message
    manner: Literal["answer", "whisper", "refusal"] = "answer"


class Outcome(Struct, frozen=True):
    """Something for the host to record or act on, such as who won."""


class Turn:
    """One step's surroundings, and the list of what the game asks for, in order."""

    __slots__ = ("asked", "backlog", "can", "chance", "game_id", "now")

    def __init__(
        self, game_id: int, now: float, chance: Chance, can: Capabilities, backlog: bool = False
    ) -> None:
        self.game_id = game_id
        self.now = now
        self.chance = chance
        self.can = can
        self.backlog = backlog  # the bot is catching up, and timers are waiting
        self.asked: list[Request | Reply | Outcome] = []

    def do(self, effect: Effect, *, tag: str = "", lifetime: float | None = None) -> None:
        self.asked.append(Request(effect, tag, lifetime))

    def post(
        self, chat: str, words: Message | Text, *, tag: str = "", lifetime: float | None = None
    ) -> None:
        self.do(Send(chat, None, as_message(words)), tag=tag, lifetime=lifetime)

    def dm(self, user: str, words: Message | Text, *, tag: str = "") -> None:
        self.do(Send(None, user, as_message(words)), tag=tag)

    def answer(self, words: Message | Text) -> None:
        """Replies where the move was made; privately if it was a press."""
        self.asked.append(Reply(as_message(words)))

    def whisper(self, words: Text) -> None:
        """Replies only if nobody else will see it."""
        self.asked.append(Reply(Message(words), "whisper"))

    def refuse(self, words: Message | Text) -> None:
        """Replies, unless this person has just had the same words."""
        self.asked.append(Reply(as_message(words), "refusal"))

    def report(self, outcome: Outcome) -> None:
        self.asked.append(outcome)

    def button(self, action: str, label: str) -> Button:
        """A press on it comes back to this game as `Chose`."""
        return Button(f"{self.game_id}:{action}", label)


class Game(Protocol[State]):
    """The rules of one kind of game."""

    kind: str
    version: int  # of the saved state
    state_type: type[State]

    def step(self, state: State, happened: Input, turn: Turn) -> State | None:
        """The next state, or None when the game is over. It may raise `Refused`."""

    def deadline(self, state: State) -> float | None:
        """When the game wants its next `Timeout`."""

    def claims(self, state: State) -> Collection[str]:
        """The keys that the host finds it by, such as `round:<chat>`. No two games share one."""

    def void(self, state: State, turn: Turn) -> None:
        """Ties up loose ends after a fault. The host has already told the chat."""
