"""What holds for a person across a whole platform: consent, and whether DMs reach them."""

from msgspec import Struct

from gamenight.store.database import Section


class Person(Struct, frozen=True):
    opted_out: bool = False
    unreachable: bool = False  # their last DM failed, and they have not written to the bot since


class People(Section):
    def get(self, user: str) -> Person:
        row = self._db.one(
            "SELECT opted_out, unreachable FROM people WHERE platform = ? AND user_id = ?",
            (self._platform, user),
        )
        return Person(bool(row[0]), bool(row[1])) if row else Person()

    def set_opted_out(self, user: str, opted_out: bool) -> None:
        self._set("opted_out", user, opted_out)

    def set_unreachable(self, user: str, unreachable: bool) -> None:
        self._set("unreachable", user, unreachable)

    def _set(self, column: str, user: str, value: bool) -> None:
        if value:
            self._db.run(
                f"INSERT INTO people (platform, user_id, {column}) VALUES (?, ?, 1)"
                f" ON CONFLICT (platform, user_id) DO UPDATE SET {column} = 1",
                (self._platform, user),
            )
        else:
            self._db.run(
                f"UPDATE people SET {column} = 0"
                f" WHERE platform = ? AND user_id = ? AND {column} = 1",
                (self._platform, user),
            )
