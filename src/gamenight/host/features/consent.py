"""`!optout` and `!optin`."""

from gamenight.core.text import text
from gamenight.host.call import Call
from gamenight.host.feature import Feature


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


FEATURE = Feature(commands={"optout": _opt_out, "optin": _opt_in})
