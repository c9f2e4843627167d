"""Closes the daily, weekly and monthly leaderboards, each exactly once.

Closing a period and opening the next is one write in the transaction that announces it. It is
done by a timer, or by whatever needs the boards first. An idle community has no timer.
"""

from msgspec.structs import replace

from gamenight.community.boards import mvps
from gamenight.community.periods import KINDS, Calendar, Kind, Period
from gamenight.community.wording import boards as wording
from gamenight.core.settings.keys import Reset
from gamenight.host.feature import Feature
from gamenight.host.features.mvps import align_roles
from gamenight.host.work import Work

RESET = "reset"


def open_periods(work: Work, community: str, at: float) -> dict[Kind, Period]:
    """The periods in which a round that ends at this instant counts."""
    calendar = Calendar(work.settings(community))
    periods = _advance(work, community, calendar, at)
    if not periods:
        periods = {kind: calendar.around(kind, calendar.local(at).date()) for kind in KINDS}
        for period in periods.values():
            work.store.periods.set(community, period)
    work.store.timers.ensure(RESET, community, calendar.end(periods["daily"]))
    return periods


def current_periods(work: Work, community: str) -> dict[Kind, Period]:
    """For a command. Nothing is closed while a round that ended before it may be unsettled."""
    if not work.live:
        return work.store.periods.get(community)
    return _advance(work, community, Calendar(work.settings(community)), work.now - work.can.grace)


def reschedule(work: Work, community: str) -> None:
    """Closes what is due and sets the timer, by the settings as they are now."""
    calendar = Calendar(work.settings(community))
    periods, store = _advance(work, community, calendar, work.now), work.store
    if store.mvps.get(community) or any(store.boards.size(community, kind) for kind in KINDS):
        store.timers.set(RESET, community, calendar.end(periods["daily"]))
    else:
        store.timers.cancel(RESET, community)


def _advance(work: Work, community: str, calendar: Calendar, at: float) -> dict[Kind, Period]:
    stored = work.store.periods.get(community)
    periods = {kind: stored[kind] for kind in KINDS if kind in stored}
    for kind, period in periods.items():
        if calendar.end(period) <= at:
            following = calendar.after(period, at)
            _close(work, community, period, is_latest=following.first == period.until)
            periods[kind] = replace(following, first_round=work.store.rounds.next_number(community))
        else:
            periods[kind] = calendar.fitted(period, at)
    if periods != stored:
        for period in periods.values():
            work.store.periods.set(community, period)
        align_roles(work, community)
    return periods


def _close(work: Work, community: str, period: Period, *, is_latest: bool) -> None:
    """Unless it is the latest, an empty period has followed it and ended its MVPs' reign."""
    reset: Reset = getattr(work.settings(community).leaderboards, period.kind)
    top = work.store.boards.page(community, period.kind).rows
    best = mvps(top)
    if top and reset.announce and (chat := _announcement_chat(work, community)):
        work.post(community, chat, wording.announcement(period, top, best))
    reigning = [member.id for member in best] if is_latest else []
    work.store.mvps.set(community, period.kind, reigning, reset.mvp_role if work.can.roles else "")
    work.store.boards.clear(community, period.kind)


def _announcement_chat(work: Work, community: str) -> str:
    settings, file = work.settings(community), work.configuration.of(community)
    by_operator = (file.leaderboards.channel_id, file.random_games.channel_id)
    for chat in filter(None, (settings.leaderboards.channel_id, settings.random_games.channel_id)):
        # A channel in the general settings reaches every community, but belongs to one.
        owner = work.owner(chat)
        if owner == community or (owner is None and chat in by_operator):
            return chat
    return work.store.rounds.chat_of_last_win(community)


def _recheck_all(work: Work) -> None:
    """The settings file may name another time zone than the timers were set by."""
    work.store.timers.hasten(RESET, work.now)


FEATURE = Feature(timers={RESET: reschedule}, on_live=(_recheck_all,))
