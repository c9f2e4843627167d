"""The host keeps nothing between transactions, so saving and loading must change nothing."""

from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.core.capabilities import Capabilities
from gamenight.core.clock import ManualClock
from gamenight.core.events import Advance, CaughtUp, Mention, Posted
from gamenight.host import Host, fixed_seeds
from gamenight.operations.settings_file import parse_settings
from gamenight.store import open_database

USERS = ("a", "b", "c")
IN_GROUP = (
    *("!rps @", "!rps -r", "!rps quit", "!game math 5", "!game hot 5", "!game random 5"),
    *("!game stop", "!game night 3", "!dice @", "!pass", "!fade 40", "!roll", "!roll", "!skip"),
    *("a", "b", "42"),
)
moves = st.one_of(
    st.tuples(st.sampled_from(USERS), st.just("lobby"), st.sampled_from(IN_GROUP)),
    st.tuples(st.sampled_from(USERS), st.none(), st.sampled_from("rps")),
    st.sampled_from([1, 5, 31, 125]),
)


def as_event(number, move):
    if isinstance(move, int):
        return Advance(str(number), move)
    user, chat, text = move
    other = USERS[USERS.index(user) - 1]
    mentions = (Mention(other, other),) if "@" in text else ()
    return Posted(id=str(number), chat=chat, user=user, name=user, text=text, mentions=mentions)


def new_host():
    host = Host(
        open_database(":memory:"),
        "test",
        Capabilities(instant=True, results=True, rooms=False),
        parse_settings(""),
        clock=ManualClock(1e9),
        seeds=fixed_seeds(1),
    )
    host.handle([CaughtUp()])
    return host


@settings(max_examples=40)
@given(st.lists(moves, min_size=20, max_size=60))
def test_games_saved_and_loaded_after_every_event_play_as_those_that_never_were(script):
    events = [as_event(*numbered) for numbered in enumerate(script)]
    never_saved = new_host().handle(events)
    host = new_host()
    assert [host.handle([event])[0] for event in events] == never_saved
