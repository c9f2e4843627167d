"""Help and consent."""

from gamenight.core.commands import COMMANDS, Topic
from gamenight.core.text import Text, lines, paragraphs, text
from gamenight.host.call import Call
from gamenight.host.feature import Feature

_OVERVIEW = paragraphs(
    text("**Three ways to play**"),
    lines(
        text("✊ Rock Paper Scissors duel: `!rps @player`, or `!rps -r` for anyone"),
        text("🎲 Street craps in a private room: `!dice @player @player`"),
        text("⚡ Quick games for the whole chat: `!game random`, or `!game` for the list"),
    ),
    lines(
        text("More: `!help duel`, `!help craps`, `!help quick`, `!help scores`, `!help admin`"),
        text("No challenges or invitations, please: `!optout`. Your data: `!help privacy`"),
    ),
)

_TOPICS: dict[str, Topic] = {
    "duel": "duel",
    "rps": "duel",
    "craps": "craps",
    "dice": "craps",
    "quick": "quick",
    "game": "quick",
    "scores": "community",
    "admin": "admin",
    "privacy": "general",
}


def commands_about(topic: Topic) -> Text:
    return lines(
        *(
            text("`{syntax}` {summary}", syntax=command.syntax, summary=command.summary)
            for command in COMMANDS
            if command.topic == topic
        )
    )


def _help(call: Call) -> None:
    topic = _TOPICS.get(call.arguments.lower())
    call.answer(commands_about(topic) if topic else _OVERVIEW)


def _opt_out(call: Call) -> None:
    call.work.store.people.set_opted_out(call.member.id, True)
    call.answer(
        text(
            "Done, {member}: no more challenges or table invitations. `!optin` allows them again.",
            member=call.member,
        )
    )


def _opt_in(call: Call) -> None:
    call.work.store.people.set_opted_out(call.member.id, False)
    call.answer(text("Welcome back, {member}: you can be challenged again.", member=call.member))


FEATURE = Feature(commands={"help": _help, "optout": _opt_out, "optin": _opt_in})
