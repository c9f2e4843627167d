"""What a round's result says of its rewards."""

from gamenight.community.rewards import Prize, level
from gamenight.core.text import Text, counted, joined, text

PRACTICE = text("practice: no more solo wins count today")

_STREAK_WORTH_TELLING = 3


def amounts(coins: int, xp: int) -> Text:
    """What is not given is not mentioned."""
    parts = (f"{coins:+} {'coin' if abs(coins) == 1 else 'coins'}", f"{xp:+} XP")
    return joined(", ", (part for part, amount in zip(parts, (coins, xp), strict=True) if amount))


def prize(won: Prize, xp_now: int, streak: int) -> Text:
    parts = [amounts(won.coins, won.xp)]
    if won.xp and level(xp_now) > level(xp_now - won.xp):
        parts.append(text("**level {level}!**", level=level(xp_now)))
    if streak >= _STREAK_WORTH_TELLING:
        parts.append(text("🔥 {wins} in a row", wins=counted(streak, "win")))
    return joined(" · ", parts)


def round_number(number: int) -> Text:
    return text("Round #{number}", number=number)
