"""What happens after a step has failed and been rolled back."""

from gamenight.core.clock import HOUR
from gamenight.core.events import Delivered, Event, Failed, Joined, Left, Posted, Pressed
from gamenight.core.text import text
from gamenight.host import receipts
from gamenight.host.call import Call
from gamenight.host.news import news_of
from gamenight.host.running import GAME
from gamenight.host.work import Work
from gamenight.store.timers import Timer

NOTICE = text("Sorry, something went wrong, so that game is off. Nobody loses anything.")


def recover(cause: Event | Timer, game_id: int | None, work: Work, *, gently: bool) -> None:
    """Voids the game at fault, and sees that the cause does not come round again at once.

    `gently` lets the game tidy up; without it, none of the game's own code runs.
    """
    _dismiss(cause, work)
    saved = work.store.games.load(game_id) if game_id else None
    if saved:
        work.post(saved.community, saved.chat, NOTICE)
        work.games.news += news_of(saved, None, "was voided by a fault")
        if gently and (game := work.games.get(saved.id)):
            work.games.void(game)
        work.games.remove(saved.id)
    elif gently and isinstance(cause, Posted | Pressed):
        call = Call(work, cause)
        if isinstance(cause, Pressed) or cause.slash or call.text.startswith(call.settings.prefix):
            call.refuse(text("Sorry, something went wrong, and nothing has changed. Try again."))


def _dismiss(cause: Event | Timer, work: Work) -> None:
    match cause:
        case Posted() | Pressed() | Joined() | Left():
            work.store.seen.add(cause.id, work.now)
        case Delivered() | Failed():
            receipts.settle(work, cause)
        case Timer(kind=kind, key=key):
            work.store.timers.set(kind, key, work.now + (1 if kind == GAME else HOUR))
