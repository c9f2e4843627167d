"""Who has what, and the ways in which a match or a table ends."""

from gamenight.core.text import Text, joined, lines, listing, paragraphs, text
from gamenight.games.craps.state import STARTING_POINTS, Seat, Table
from gamenight.games.craps.wording.parts import names, position, progress, wager
from gamenight.games.craps.wording.refusals import MATCH_IS_OVER, on_hold

EMPTY_ROOM_FAREWELL = text("This room has been quiet for 24 hours, so I'm closing it. Goodbye!")
ROOM_CLOSED_BY_ADMIN = text("An admin has closed this room.")


def points(table: Table) -> Text:
    return _standings([seat for seat in table.seats if seat.status == "seated" or seat.bet])


def status(table: Table, at: float) -> Text:
    if table.phase == "over":
        return lines(MATCH_IS_OVER, text("Shooter: none\nPoint: none"), points(table))
    awaited = table.awaited(at)
    return lines(
        text("**Table {n}, round {progress}**", n=table.number, progress=progress(table)),
        position(table),
        on_hold(table.hold) if table.hold else (),
        text("Waiting for {players}.", players=listing(awaited)) if awaited else (),
        points(table),
    )


def _standings(seats: list[Seat]) -> Text:
    def line(seat: Seat) -> Text:
        change = f"{seat.points - STARTING_POINTS:+}"
        total = text(
            "{who}: {points} ({change})", who=seat.member, points=seat.points, change=change
        )
        notes = (wager(seat.bet) if seat.bet else (), "left" if seat.status == "left" else ())
        return joined(", ", (total, *notes))

    return lines(*map(line, sorted(seats, key=lambda seat: -seat.points)))


def _final_standings(table: Table) -> Text:
    players = [seat for seat in table.seats if seat.status in ("seated", "left")]
    return lines(text("**Final standings**"), _standings(players)) if players else ()


def secret(table: Table) -> Text:
    revealed = text("Dice secret: `{secret}`", secret=table.secret)
    if not table.rolls:
        return revealed
    check = "To check the dice: `gamenight verify SECRET --rolls {count}`"
    return lines(revealed, text(check, count=table.rolls))


def leaves(seat: Seat, *, bet_rides: bool) -> Text:
    template = "{member} leaves the table."
    if seat.bet and bet_rides:
        template = "{member} leaves the table. Their bet rides."
    elif seat.bet:
        template = "{member} leaves the table. Their bet is returned."
    return text(template, member=seat.member)


def match_decided(table: Table, winners: list[Seat]) -> Text:
    if not winners:
        headline = "**Match over!** Everyone is broke, so there is no winner."
    elif len(winners) == 1:
        headline = "**Match over! {winners} wins the match!**"
    else:
        headline = "**Match over! {winners} share the win!**"
    return paragraphs(
        text(headline, winners=names(winners)),
        _final_standings(table),
        secret(table),
        text("`!rematch` plays again. `!leave` gives up your seat."),
    )


def match_cut_short(table: Table) -> Text:
    return paragraphs(text("This match ends here."), _final_standings(table), secret(table))


def ended_by_admin(table: Table) -> Text:
    return _closing(table, closed_by_admin(table.number))


def closed_by_admin(number: int) -> Text:
    return text("An admin has closed table {number}.", number=number)


def farewell(table: Table) -> Text:
    words = "Table {number} has been quiet for 24 hours, so I'm closing it. Thanks for playing!"
    return _closing(table, text(words, number=table.number))


def _closing(table: Table, headline: Text) -> Text:
    is_live = table.phase == "playing"
    return paragraphs(headline, _final_standings(table), secret(table) if is_live else ())


def last_one_left(table: Table) -> Text:
    return text("The last player has left, so table {number} is closed.", number=table.number)


def too_few_came(table: Table) -> Text:
    return _called_off(table, text("Fewer than two players joined"))


def room_overdue(table: Table) -> Text:
    return _called_off(table, text("The room took too long to open"))


def cannot_post(table: Table) -> Text:
    return _called_off(table, text("My message to the players didn't get through"))


def _called_off(table: Table, why: Text) -> Text:
    return text(
        "{why}, so table {number} is closed. Try `!dice` again.", why=why, number=table.number
    )


def voided(table: Table) -> Text:
    return lines(text("Table {number} is closed.", number=table.number), secret(table))


def which_table(numbers: list[int]) -> Text:
    if not numbers:
        return text("There's no such table. Its number is in its room's name: `!endgame 7`.")
    return text(
        "Give the number of an open table, as in `!endgame {first}`. Open now: {numbers}.",
        first=numbers[0],
        numbers=listing(numbers),
    )
