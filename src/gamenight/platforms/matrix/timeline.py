"""Each room's new events: with any gap filled, and without what came before the bot."""

import logging

from gamenight.platforms.matrix.homeserver import Homeserver, Refusal
from gamenight.platforms.matrix.wire import Batch, RoomEvent, room_events

log = logging.getLogger(__name__)

PAGE = 200
GAP_LIMIT = 10_000  # events in one room; the oldest are kept, as games were waiting for those


async def new_events(
    server: Homeserver, room_id: str, timeline: Batch, since: str, arrival: tuple[str, str]
) -> list[RoomEvent]:
    """`arrival` is the change of membership from which on the room's words are meant for us."""
    events = timeline.events()
    if timeline.limited and timeline.prev_batch and not _start(events, arrival):
        events = await _gap(server, room_id, since, timeline.prev_batch) + events
    return events[_start(events, arrival) :]


def _start(events: list[RoomEvent], arrival: tuple[str, str]) -> int:
    return max((n for n, event in enumerate(events, 1) if event.moves() == arrival), default=0)


async def _gap(server: Homeserver, room_id: str, start: str, end: str) -> list[RoomEvent]:
    events: list[RoomEvent] = []
    while len(events) < GAP_LIMIT:
        query = {"from": start, "to": end, "dir": "f", "limit": str(PAGE)}
        try:
            page = await server.get("rooms", room_id, "messages", seconds=120, **query)
        except Refusal as refusal:
            log.warning("matrix: what was missed in %s cannot be read: %s", room_id, refusal)
            return events
        events += room_events(page.get("chunk", ()))
        if page.get("end") in (None, start):  # an empty page alone is not the end
            return events
        start = page["end"]
    log.warning("matrix: over %d events were missed in %s; some are skipped.", GAP_LIMIT, room_id)
    return events
