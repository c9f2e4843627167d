"""The host keeps nothing between transactions, so saving and loading must change nothing."""

from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.core.events import Advance, Mention, Posted
from tests.host.direct import new_host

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


@settings(max_examples=40)
@given(st.lists(moves, min_size=20, max_size=60))
def test_games_saved_and_loaded_after_every_event_play_as_those_that_never_were(script):
    events = [as_event(*numbered) for numbered in enumerate(script)]
    never_saved = new_host(results=True, rooms=False).handle(events)
    host = new_host(results=True, rooms=False)
    assert [host.handle([event])[0] for event in events] == never_saved
