"""What the leaderboards are, and a page of one."""

from msgspec import Struct

from gamenight.community.periods import KINDS
from gamenight.core.people import Member

WIN_BOARDS = (*KINDS, "alltime")
BOARDS = (*WIN_BOARDS, "coins", "xp")

PAGE_SIZE = 10
MOST_MVPS = 3


class Standing(Struct, frozen=True):
    rank: int  # shared by equal scores: 1, 1, 3
    member: Member
    score: int
    title: str = ""


class Page(Struct, frozen=True):
    board: str
    rows: list[Standing]
    number: int = 1
    pages: int = 1


def mvps(top: list[Standing]) -> list[Member]:
    return [row.member for row in top[:MOST_MVPS] if row.rank == 1]
