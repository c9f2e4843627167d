"""What the bot says in a game night."""

from collections.abc import Sequence

from gamenight.community.boards import PAGE_SIZE, Standing
from gamenight.community.wording.boards import card_row, rows
from gamenight.core.art import Board
from gamenight.core.messages import Attachment, Message
from gamenight.core.people import Member
from gamenight.core.text import Text, counted, lines, text
from gamenight.games.quick.wording import some_of

OVER = text("🌙 **Game night is over!**")
DESERTED = text("🌙 **Game night is over:** nobody played the last three rounds.")
NOTHING_TO_ASK = text("🌙 **Game night is over:** there is nothing to ask here.")
ALREADY_RUNNING = text("A game night is running here. Join in, or wait for it to end.")
NOT_YOURS_TO_STOP = text("Only an admin or whoever started this game night can stop it.")

_POINTS = ("point", "points")
_ROWS_BETWEEN_ROUNDS = 5


def bad_arguments(fewest: int, most: int) -> Text:
    return text(
        "A game night has {fewest} to {most} rounds, of mixed games or of one: "
        "`!game night 5` or `!game night 5 trivia`.",
        fewest=fewest,
        most=most,
    )


def opening(starter: Member, rounds: int, game: str) -> Text:
    return text(
        "🌙 {starter} started a **game night**: {rounds} rounds of {game}. "
        "First, second and third place score 3, 2 and 1 points.",
        starter=starter,
        rounds=rounds,
        game=game or "mixed games",
    )


def label(number: int, rounds: int) -> str:
    return f"Round {number} of {rounds}"


def so_far(standings: Sequence[Standing], number: int, rounds: int) -> Text:
    return lines(
        text("**Standings** after {number} of {rounds} rounds", number=number, rounds=rounds),
        rows(standings[:_ROWS_BETWEEN_ROUNDS], _POINTS),
    )


def stopped(standings: Sequence[Standing]) -> Text:
    return lines(text("🌙 **Game night was stopped.**"), rows(standings[:PAGE_SIZE], _POINTS))


def finale(why: Text, standings: Sequence[Standing], rounds: int, game: str) -> Message:
    if not standings:
        return Message(lines(why, text("Nobody scored, so there is no champion.")))
    champions = [row.member for row in standings if row.rank == 1]
    is_shared, top = len(champions) > 1, standings[:PAGE_SIZE]
    card = Board(
        "Game night champions" if is_shared else "Game night champion",
        f"{counted(rounds, 'round')} of {game or 'mixed games'}",
        _POINTS,
        tuple(card_row(row) for row in top),
    )
    honour = "👑 The champions: **{names}**!" if is_shared else "👑 The champion: **{names}**!"
    return Message(
        lines(why, text(honour, names=some_of(champions)), rows(top, _POINTS)),
        attachments=(Attachment(card, "The final standings, as in the text"),),
    )
