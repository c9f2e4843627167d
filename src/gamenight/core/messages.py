"""What the bot says: text, with any buttons and descriptions of pictures."""

from msgspec import Struct
from msgspec.structs import replace

from gamenight.core.art import Art
from gamenight.core.capabilities import Capabilities
from gamenight.core.text import Span, Text


class Button(Struct, frozen=True, array_like=True):
    id: str
    label: str


def command_button(command: str, label: str) -> Button:
    """A button that does what typing the command would: `game leaderboard daily 2`."""
    return Button(f"!{command}", label)


class Attachment(Struct, frozen=True):
    art: Art
    alt: str
    salt: int = 0  # makes the bytes differ from round to round


class Message(Struct, frozen=True, omit_defaults=True):
    text: Text
    buttons: tuple[Button, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    pings: tuple[str, ...] = ()  # the only users whom it may notify; the text names each of them
    seconds: float = 0  # a clock that runs from delivery, for platforms that can show one
    fallback: Text = ()  # replaces the text where the attachments cannot be sent or drawn

    def without_files(self) -> "Message":
        return replace(self, text=self.fallback or self.text, attachments=(), fallback=())

    def fitted(self, can: Capabilities, prefix: str) -> "Message":
        """The message as this platform and community get it."""
        message = self if can.files or not self.attachments else self.without_files()
        if message.buttons and not can.buttons:
            message = replace(message, buttons=())
        if prefix == "!":
            return message
        return replace(
            message,
            text=_with_prefix(message.text, prefix),
            fallback=_with_prefix(message.fallback, prefix),
        )


def as_message(words: Message | Text) -> Message:
    return words if isinstance(words, Message) else Message(words)


def _with_prefix(spans: Text, prefix: str) -> Text:
    return tuple(
        Span(prefix + span.text[1:], "code")
        if span.style == "code" and span.text.startswith("!")
        else span
        for span in spans
    )
