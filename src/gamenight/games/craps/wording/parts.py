"""Phrases that several messages share."""

from gamenight.core.text import Text, listing, text
from gamenight.games.craps.state import Bet, Seat, Table


def wager(bet: Bet) -> Text:
    return text("{amount} on {side}", amount=bet.amount, side=bet.side)


def progress(table: Table) -> str:
    return f"{table.round} of {table.max_rounds}" if table.max_rounds else str(table.round)


def position(table: Table) -> Text:
    return text(
        "Shooter: {shooter}\nPoint: {point}",
        shooter=table.shooter.member,
        point=table.point or "none",
    )


def names(seats: list[Seat]) -> Text:
    return listing([seat.member for seat in seats])
