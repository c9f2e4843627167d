"""The quick rounds that somebody played, and how each player did."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from gamenight.store.database import Section

_PLACINGS_AND_ROUNDS = (
    "placings p JOIN rounds r"
    " ON r.platform = p.platform AND r.community = p.community AND r.number = p.round"
    " WHERE p.platform = ? AND p.community = ? AND r.voided = 0 AND p.practice = 0"
)


class Played(Struct, frozen=True):
    user: str
    place: int = 0  # 0: none
    coins: int = 0
    xp: int = 0
    practice: bool = False

    @property
    def is_win(self) -> bool:
        return self.place == 1 and not self.practice


class Recorded(Struct, frozen=True):
    game: str
    voided: bool
    players: list[Played]


class Rounds(Section):
    def next_number(self, community: str) -> int:
        [(last,)] = self._db.all(
            "SELECT max(number) FROM rounds WHERE platform = ? AND community = ?",
            (self._platform, community),
        )
        return int(last or 0) + 1

    def add(
        self, community: str, game: str, chat: str, ended: float, players: Iterable[Played]
    ) -> int:
        """Returns the round's number."""
        key = (self._platform, community, self.next_number(community))
        self._db.run(
            "INSERT INTO rounds (platform, community, number, game, chat, ended)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (*key, game, chat, ended),
        )
        self._db.run_many(
            "INSERT INTO placings (platform, community, round, user_id, place, coins, xp, practice)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(*key, p.user, p.place, p.coins, p.xp, int(p.practice)) for p in players],
        )
        return key[2]

    def get(self, community: str, number: int) -> Recorded | None:
        key = (self._platform, community, number)
        row = self._db.one(
            "SELECT game, voided FROM rounds WHERE platform = ? AND community = ? AND number = ?",
            key,
        )
        if row is None:
            return None
        players = self._db.all(
            "SELECT user_id, place, coins, xp, practice FROM placings"
            " WHERE platform = ? AND community = ? AND round = ? ORDER BY place, user_id",
            key,
        )
        return Recorded(
            row[0],
            bool(row[1]),
            [Played(user, place, coins, xp, bool(p)) for user, place, coins, xp, p in players],
        )

    def void(self, community: str, number: int) -> None:
        self._db.run(
            "UPDATE rounds SET voided = 1 WHERE platform = ? AND community = ? AND number = ?",
            (self._platform, community, number),
        )

    def histories(self, community: str, users: Collection[str]) -> dict[str, dict[int, int]]:
        """Each one's place by round, oldest first, in the rounds that count.

        This reads the community's whole record: a void is too rare to be worth an index that
        every round would pay for.
        """
        places: dict[str, dict[int, int]] = {user: {} for user in users}
        if places:
            for user, number, place in self._db.all(
                f"SELECT p.user_id, p.round, p.place FROM {_PLACINGS_AND_ROUNDS}"
                f" AND p.user_id IN ({', '.join('?' * len(places))}) ORDER BY p.round",
                (self._platform, community, *places),
            ):
                places[user][number] = place
        return places

    def chat_of_last_win(self, community: str) -> str:
        row = self._db.one(
            f"SELECT r.chat FROM {_PLACINGS_AND_ROUNDS} AND p.place = 1"
            " ORDER BY p.round DESC LIMIT 1",
            (self._platform, community),
        )
        return str(row[0]) if row else ""
