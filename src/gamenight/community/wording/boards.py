"""A leaderboard, as text and as a card."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from gamenight.community.boards import BOARDS, Page, Standing
from gamenight.community.periods import Period
from gamenight.core.art import Board, BoardRow
from gamenight.core.messages import Attachment, Button, Message, command_button
from gamenight.core.people import Member
from gamenight.core.text import Text, duration, joined, lines, listing, text

NO_SUCH_BOARD = text(
    "Choose {boards}, then perhaps a page: `!game leaderboard weekly 2`.",
    boards=listing(BOARDS, "or"),
)

_WINS = ("win", "wins")
_UNITS = {"coins": ("coin", "coins"), "xp": ("XP", "XP")}
_NAMES = {"alltime": "All-time", "coins": "Coin", "xp": "XP"}
_SPANS = {"daily": "day", "weekly": "week", "monthly": "month"}
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def leaderboard(
    page: Page,
    caller: Member,
    own: Standing | None,
    mvps: Collection[str],
    period: Period | None,
    reset_in: float,
) -> Message:
    heading = f"{_NAMES.get(page.board, page.board.title())} leaderboard"
    unit = _UNITS.get(page.board, _WINS)
    when = dates(period) if period else ""
    footer = f"Resets in {duration(reset_in)}" if period else ""
    paging = f"Page {page.number} of {page.pages}" if page.pages > 1 else ""
    card = Board(
        heading,
        when or ("Current balances" if page.board == "coins" else "Since the first round"),
        unit,
        tuple(card_row(row, mvps, caller.id) for row in page.rows),
        page.number,
        page.pages,
        card_row(own, mvps, caller.id) if own else None,
        footer,
    )
    words = lines(
        joined(" · ", (text("🏆 **{heading}**", heading=heading), when, paging)),
        rows(page.rows, unit) or text("Nobody is on it yet. Be the first: `!game random`"),
        _own_rank(caller, own, unit) if page.rows else (),
        f"{footer}." if footer else "",
        _more(page),
    )
    return Message(words, _buttons(page), (Attachment(card, f"{heading}, as in the text"),))


def announcement(period: Period, top: Sequence[Standing], mvps: Sequence[Member]) -> Message:
    heading, pings = f"{period.kind.title()} leaderboard", tuple(mvp.id for mvp in mvps)
    card = Board(
        heading,
        dates(period),
        _WINS,
        tuple(card_row(row, pings) for row in top),
        footer="Final standings",
    )
    honour = "MVP of the {span}: {mvps}!" if len(mvps) == 1 else "MVPs of the {span}: {mvps}!"
    words = lines(
        text("🏆 **{heading}** · final standings for {dates}", heading=heading, dates=card.period),
        rows(top, _WINS),
        text(honour, span=_SPANS[period.kind], mvps=listing(mvps)),
    )
    return Message(words, (), (Attachment(card, f"{heading}, as in the text"),), pings)


def role_trouble(member: Member, role: str, grant: bool, reason: str) -> Text:
    return text(
        "I couldn't give {member} the MVP role {role}{reason}. {remedy}"
        if grant
        else "I couldn't take the MVP role {role} back from {member}{reason}. {remedy}",
        member=member,
        role=role,
        reason=f": {reason}" if reason else "",
        remedy="Check that it exists and that I may manage it; I will keep trying.",
    )


def rows(standings: Sequence[Standing], unit: tuple[str, str]) -> Text:
    return lines(
        *(
            text("{rank}. {who}: {score}", rank=row.rank, who=row.member, score=_score(row, unit))
            for row in standings
        )
    )


def card_row(row: Standing, mvps: Collection[str] = (), caller: str = "") -> BoardRow:
    user = row.member.id
    return BoardRow(row.rank, row.member.name, row.score, row.title, user in mvps, user == caller)


def dates(period: Period) -> str:
    first, last = period.first, period.until - timedelta(1)
    if period.kind == "monthly":
        return f"{_MONTHS[first.month - 1]} {first.year}"
    if first == last:
        return _day(first)
    if first.year != last.year:
        return f"{_day(first)} to {_day(last)}"
    month = "" if first.month == last.month else f" {_MONTHS[first.month - 1]}"
    return f"{first.day}{month} to {_day(last)}"


def _day(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def _score(row: Standing, unit: tuple[str, str]) -> str:
    return f"{row.score} {unit[row.score != 1]}"


def _own_rank(caller: Member, own: Standing | None, unit: tuple[str, str]) -> Text:
    if own is None:
        return text("You aren't on it yet, {caller}.", caller=caller)
    return text("Your rank: #{rank}, with {score}.", rank=own.rank, score=_score(own, unit))


def _more(page: Page) -> Text:
    if page.number == page.pages:
        return ()
    return text("More: `!{command}`", command=_command(page, page.number + 1))


def _buttons(page: Page) -> tuple[Button, ...]:
    return tuple(
        command_button(_command(page, number), label)
        for number, label in ((page.number - 1, "Previous"), (page.number + 1, "Next"))
        if 1 <= number <= page.pages
    )


def _command(page: Page, number: int) -> str:
    return f"game leaderboard {page.board} {number}"
