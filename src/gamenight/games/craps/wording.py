"""What the bot says at a craps table."""

from gamenight.core.messages import command_button
from gamenight.core.people import Member
from gamenight.core.text import Text, counted, joined, lines, listing, paragraphs, text
from gamenight.games.craps.dice import Verdict, commitment
from gamenight.games.craps.state import ROUNDS, STARTING_POINTS, Bet, Hold, Seat, Table

ROOM_MARK = "🎲"

ROLL_BUTTONS = (command_button("roll", "Roll"),)
READY_BUTTONS = (command_button("go", "Ready"),)
BETTING_BUTTONS = (
    command_button("pass", "Pass"),
    command_button("fade", "Fade"),
    *READY_BUTTONS,
    *ROLL_BUTTONS,
)
REMATCH_BUTTONS = (command_button("rematch", "Rematch"), command_button("leave", "Leave"))

# Opening a table

_RULES = text(
    "The shooter's first roll wins on 7 or 11 and loses on 2, 3 or 12. Any other total becomes "
    "the point, which the shooter must roll again before a 7."
)
_COMMANDS = lines(
    text("`!pass 20` bets with the shooter, `!fade 20` against. Both pay even money."),
    text("`!go` says you're ready without a bet. Then the shooter types `!roll`."),
    text("Also: `!stake` `!unbet` `!hold` `!skip` `!points` `!gs` `!leave` `!rematch`"),
)
HELP = paragraphs(
    lines(
        text("**Street craps** for 2 to 8 players, in a private room."),
        text("`!dice @Alice @Bob` opens a table. The first one named shoots first."),
        text("Everyone starts with 100 points, and the richest after 20 rounds wins."),
    ),
    _RULES,
    _COMMANDS,
)
NOT_IN_A_ROOM = text("This is already a dice room. Try `!rematch`, or `!dice` in the main chat.")
TOO_FEW = text("A table needs 2 to 8 players. Mention someone else: `!dice @player`.")
TOO_MANY = text("A table has 8 seats at most. Mention fewer players.")
TOO_SOON = text("You can open one room every 2 minutes. Wait a little, then try again.")
ONE_AT_A_TIME = text("There's already a table in this chat. Try again when its match is over.")
NO_ROOMS_HERE = "this chat service has none"


def room_name(number: int) -> str:
    return f"{ROOM_MARK} Craps table {number}"


def opted_out(members: list[Member]) -> Text:
    return text("I can't invite {members}, who opted out of invitations.", members=listing(members))


def too_few_left(members: list[Member]) -> Text:
    return text("{why} Pick someone else.", why=opted_out(members))


def room_is_open(table: Table) -> Text:
    absent = [seat.member for seat in table.seats if seat.id in table.absent]
    return lines(
        text(
            "A private room is open for {players}: **{room}**.",
            players=_names(table.entrants),
            room=room_name(table.number),
        ),
        text("{absent}: accept the invitation to join.", absent=listing(absent)) if absent else (),
    )


def playing_here(table: Table, reason: str) -> Text:
    return text(
        "{why} {players}, we'll play here.", why=_no_room(reason), players=_names(table.entrants)
    )


def no_place(reason: str) -> Text:
    return text("{why} {busy}", why=_no_room(reason), busy=ONE_AT_A_TIME)


def _no_room(reason: str) -> Text:
    if reason:
        return text("I couldn't make a private room: {reason}.", reason=reason.rstrip("."))
    return text("I couldn't make a private room.")


def instructions(table: Table) -> Text:
    watchers = [seat for seat in table.seats if seat.status == "watching"]
    invitation = "{caller}: bet or say `!go` to take a seat, or just watch."
    return lines(
        text("**Street craps, table {number}**", number=table.number),
        _RULES,
        _COMMANDS,
        text(invitation, caller=_names(watchers)) if watchers else (),
    )


def gathering(expected: list[Seat]) -> Text:
    return text("Waiting up to 2 minutes for {players} to join.", players=_names(expected))


def welcome(member: Member) -> Text:
    return text("Welcome, {member}!", member=member)


def sits_down(member: Member) -> Text:
    return text("{member} takes a seat with 100 points.", member=member)


def match_begins(table: Table) -> Text:
    return lines(
        text("\n{players} start with 100 points each.", players=_names(table.seated))
        if not table.prompts
        else text("**New match!** {players} are on 100 points.", players=_names(table.seated)),
        _commitment(table),
    )


def match_so_far(table: Table) -> Text:
    if table.phase == "over":
        return MATCH_IS_OVER
    return lines(_commitment(table), _position(table))


def _commitment(table: Table) -> Text:
    return text("Dice commitment: `{digest}`", digest=commitment(table.secret))


# Refusals at the table

NO_TABLE = text("There's no craps table here. Open one with `!dice @player`.")
NOT_YOUR_TABLE = text("You have no seat at this table. Open your own with `!dice @player`.")
NOT_STARTED = text("The match hasn't started. It will when everyone is in, or within 2 minutes.")
NEXT_ROUND = text("A round is under way. You'll get your seat when it ends.")
ONLY_WATCHING = text("You're watching for now. Bet or say `!go` to take a seat.")
SIT_FOR_REMATCH = text("The match is over. Say `!go` to take a seat, then `!rematch`.")
TABLE_IS_FULL = text("All 8 seats are taken. You can sit down if someone leaves.")
MATCH_IS_OVER = text("The match is over. `!rematch` starts another.")
BETS_LOCKED = text("The point is set, so bets are locked. Bet again when this round ends.")
SHOOTER_CANNOT_FADE = text("The shooter can't fade. Use `!pass`, or `!skip` to pass the dice on.")
BROKE = text("You have no points left. You'll be back on 100 after a `!rematch`.")
NO_BET = text("You have no bet to take back. Place one with `!pass` or `!fade`.")
HELD_ALREADY = text("You've had your hold for this round. You get another in the next.")
FINISH_THE_ROUND = text("A point is set. Finish this round, then ask for a `!rematch`.")
NOBODY_TO_PLAY = text("A rematch needs two players. `!leave`, and open a new table with `!dice`.")


def bad_amount(seat: Seat) -> Text:
    return text("Give a whole number from 1 to {points}, or `all`.", points=seat.points)


def whose_turn(table: Table) -> Text:
    return text(
        "It's {shooter}'s turn. Only the shooter can do that.", shooter=table.shooter.member
    )


def waiting_for(awaited: list[Member]) -> Text:
    return text(
        "Waiting for {players} to bet or say `!go`. After 30 seconds you can `!roll` anyway.",
        players=listing(awaited),
    )


def on_hold(hold: Hold) -> Text:
    return text(
        "The game is on hold until {holder} says `!go`, or everyone else does.", holder=hold.holder
    )


# Betting and waiting

BETS_RETURNED = text("All bets are returned.")
ROLLING_OUT = text("I'll roll out the point.")
ASLEEP = text("Nobody is rolling, so the table is asleep. Any command wakes it.")


def betting_opens(table: Table) -> Text:
    return text(
        "**Round {round} of {rounds}.** {shooter} is the shooter. Place your bets!",
        round=table.round,
        rounds=ROUNDS,
        shooter=table.shooter.member,
    )


def bet_placed(member: Member, bet: Bet) -> Text:
    return text("{member} bets {bet}.", member=member, bet=_bet(bet))


def stake_set(seat: Seat) -> Text:
    if seat.bet:
        return text("{member}'s bet is now {bet}.", member=seat.member, bet=_bet(seat.bet))
    return text("{member}'s stake is {stake} for this round.", member=seat.member, stake=seat.stake)


def bet_withdrawn(member: Member) -> Text:
    return text("{member} takes the bet back.", member=member)


def _bet(bet: Bet) -> Text:
    return text("{amount} on {side}", amount=bet.amount, side=bet.side)


def is_ready(member: Member) -> Text:
    return text("{member} is ready.", member=member)


def all_ready(table: Table) -> Text:
    return text("Everyone is ready. {shooter}, `!roll`!", shooter=table.shooter.member)


def hold_begins(holder: Member) -> Text:
    return text(
        "{holder} has put the game on hold, for 5 minutes at most. "
        "It goes on when {holder} says `!go`, or everyone else does.",
        holder=holder,
    )


def still_on_hold(member: Member, hold: Hold) -> Text:
    return joined(" ", (is_ready(member), on_hold(hold)))


def hold_ends(table: Table) -> Text:
    return text("The hold is over. {shooter} has the dice.", shooter=table.shooter.member)


def reminder(table: Table) -> Text:
    return text(
        "{shooter}, it's your turn: `!roll`, or the dice pass on in a minute.",
        shooter=table.shooter.member,
    )


def too_slow(shooter: Member) -> Text:
    return text("{shooter} didn't roll in time.", shooter=shooter)


# The dice

_ROLLS: dict[Verdict, str] = {
    "natural": "**Rolled {total}!** A natural! {shooter} wins!",
    "craps": "**Rolled {total}!** Craps! {shooter} loses.",
    "point set": "**Rolled {total}!** Point is now {total}.",
    "nothing": "**Rolled {total}.** Keep rolling for {point}...",
    "point made": "**Rolled {total}!** Winner! {shooter} wins!",
    "seven out": "**Rolled {total}!** Seven out! {shooter} loses.",
}
_ROLLS_BY_A_FADER: dict[Verdict, str] = _ROLLS | {
    "point made": "**Rolled {total}!** The point is made, so pass bets are paid.",
    "seven out": "**Rolled {total}!** Seven out, so fades are paid.",
}


def rolled(table: Table, faces: tuple[int, int], verdict: Verdict) -> Text:
    shooter = table.shooter
    templates = _ROLLS_BY_A_FADER if shooter.bet and shooter.bet.side == "fade" else _ROLLS
    return lines(
        text(templates[verdict], total=sum(faces), point=table.point or 0, shooter=shooter.member),
        text("🎲 [{first}] [{second}]", first=faces[0], second=faces[1]),
    )


def put_on_pass(shooter: Seat) -> Text:
    return text(
        "{shooter} had no bet, so I put {stake} on pass.",
        shooter=shooter.member,
        stake=shooter.stake,
    )


def settled(seat: Seat, gain: int) -> Text:
    template = "{member} {gain}, now {points}" if gain else "{member} pushes, still {points}"
    return text(template, member=seat.member, gain=f"{gain:+}", points=seat.points)


def dice_pass(heir: Member) -> Text:
    return text("The dice pass to {heir}.", heir=heir)


def fade_returned(member: Member) -> Text:
    return text("The shooter can't fade, so {member}'s bet is returned.", member=member)


def point_stands(table: Table) -> Text:
    return text("The point is still {point}, and all bets stand.", point=table.point or 0)


# Standings and endings

EMPTY_ROOM_FAREWELL = text("This room has been quiet for 24 hours, so I'm closing it. Goodbye!")
ROOM_CLOSED_BY_ADMIN = text("An admin has closed this room.")


def points(table: Table) -> Text:
    return _standings([seat for seat in table.seats if seat.status == "seated" or seat.bet])


def status(table: Table, at: float) -> Text:
    if table.phase == "over":
        return lines(MATCH_IS_OVER, text("Shooter: none\nPoint: none"), points(table))
    awaited = table.awaited(at)
    return lines(
        text("**Table {n}, round {round} of {of}**", n=table.number, round=table.round, of=ROUNDS),
        _position(table),
        on_hold(table.hold) if table.hold else (),
        text("Waiting for {players}.", players=listing(awaited)) if awaited else (),
        points(table),
    )


def _position(table: Table) -> Text:
    return text(
        "Shooter: {shooter}\nPoint: {point}",
        shooter=table.shooter.member,
        point=table.point or "none",
    )


def _standings(seats: list[Seat]) -> Text:
    def line(seat: Seat) -> Text:
        change = f"{seat.points - STARTING_POINTS:+}"
        total = text(
            "{who}: {points} ({change})", who=seat.member, points=seat.points, change=change
        )
        notes = (_bet(seat.bet) if seat.bet else (), "left" if seat.status == "left" else ())
        return joined(", ", (total, *notes))

    return lines(*map(line, sorted(seats, key=lambda seat: -seat.points)))


def _final_standings(table: Table) -> Text:
    players = [seat for seat in table.seats if seat.status in ("seated", "left")]
    return lines(text("**Final standings**"), _standings(players)) if players else ()


def secret(table: Table) -> Text:
    revealed = text("Dice secret: `{secret}`", secret=table.secret)
    if not table.rolls:
        return revealed
    check = "To check the {rolls}: `gamenight verify SECRET --rolls {count}`"
    return lines(revealed, text(check, rolls=counted(table.rolls, "roll"), count=table.rolls))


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
        text(headline, winners=_names(winners)),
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


def _names(seats: list[Seat]) -> Text:
    return listing([seat.member for seat in seats])
