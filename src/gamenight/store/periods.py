"""Each community's open day, week and month."""

from datetime import date

from gamenight.community.periods import Kind, Period
from gamenight.store.database import Section


class Periods(Section):
    def get(self, community: str) -> dict[Kind, Period]:
        """Empty until the community's first round."""
        rows = self._db.all(
            "SELECT kind, first_day, until_day, first_round FROM periods"
            " WHERE platform = ? AND community = ?",
            (self._platform, community),
        )
        return {
            kind: Period(kind, date.fromisoformat(first), date.fromisoformat(until), first_round)
            for kind, first, until, first_round in rows
        }

    def set(self, community: str, period: Period) -> None:
        days = (period.first.isoformat(), period.until.isoformat())
        self._db.run(
            "INSERT INTO periods (platform, community, kind, first_day, until_day, first_round)"
            " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (platform, community, kind)"
            " DO UPDATE SET first_day = excluded.first_day, until_day = excluded.until_day,"
            " first_round = excluded.first_round",
            (self._platform, community, period.kind, *days, period.first_round),
        )
