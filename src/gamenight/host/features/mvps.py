"""Gives and takes the MVP roles, and tries again where the platform refuses."""

from collections.abc import Sequence

from gamenight.community.wording import boards as wording
from gamenight.core.clock import HOUR, MINUTE
from gamenight.core.effects import SetRole
from gamenight.core.events import Failed, Receipt
from gamenight.core.people import Member
from gamenight.host.feature import Feature
from gamenight.host.work import Work
from gamenight.store.outbox import Listener, Slip

MVP_ROLE = "mvp role"  # the kind of its timers and listeners
FIRST_RETRY, SLOWEST_RETRY = 5 * MINUTE, HOUR
MOST_FAILURES = 24 * 31  # a month's worth: by then the member or the role is gone for good


def crown(work: Work, community: str, kind: str, members: Sequence[Member], role: str) -> None:
    """Replaces the MVPs of one kind of period."""
    role = role if work.can.roles else ""
    before = _holders(work, community)
    work.store.mvps.set(community, kind, [member.id for member in members], role)
    # Several kinds of period may share a role, so it is taken only from those with no claim left.
    for user, old_role in sorted(before - _holders(work, community)):
        _ask(work, SetRole(community, user, old_role, grant=False))
    for member in members if role else ():
        _ask(work, SetRole(community, member.id, role, grant=True))


def _holders(work: Work, community: str) -> set[tuple[str, str]]:
    return {(mvp.user, mvp.role) for mvp in work.store.mvps.get(community) if mvp.role}


def _ask(work: Work, change: SetRole, failures: int = 0) -> None:
    listener = Listener(MVP_ROLE, change.user, f"{failures}:{change.role}")
    work.stage(change.community, change, listener=listener)


def _hear_back(work: Work, slip: Slip, receipt: Receipt) -> None:
    if not isinstance(receipt, Failed):
        return
    community, user = slip.community, slip.listener.key
    work.settings(community)  # for its lock
    earlier, role = slip.listener.tag.split(":", 1)
    failures = int(earlier) + 1
    if failures == 1 and not receipt.advice:  # advice has gone to the admins already
        member = work.store.members.get(community, user)
        grant = (user, role) in _holders(work, community)
        work.tell_admins(community, wording.role_trouble(member, role, grant, receipt.reason))
    if failures < MOST_FAILURES:
        work.store.mvps.add_retry(community, user, role, failures)
        pause = min(FIRST_RETRY * failures, SLOWEST_RETRY)
        work.store.timers.ensure(MVP_ROLE, community, work.now + pause)


def _retry(work: Work, community: str) -> None:
    """Asks for what is right now, which after a reset is no longer what failed."""
    work.settings(community)  # for its lock
    holders = _holders(work, community)
    for user, role, failures in work.store.mvps.take_retries(community):
        _ask(work, SetRole(community, user, role, grant=(user, role) in holders), failures)


FEATURE = Feature(timers={MVP_ROLE: _retry}, receipts={MVP_ROLE: _hear_back})
