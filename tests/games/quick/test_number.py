from msgspec.structs import replace

from tests.games.quick.playing import places, started


def hunting(**options):
    """A round whose number has room on both sides."""
    for seed in range(50):
        chat, *people = started("number", seed=seed, **options)
        if 20 < int(chat.answer()) < 80:
            return chat, int(chat.answer()), *people
    raise AssertionError("the numbers are not spread out")


def test_replies_come_together_after_two_seconds():
    chat, _, ann, bob, *_ = hunting()
    assert not ann.says("one")
    assert not chat.wait(1.5)
    assert not bob.says("100?")
    (reply,) = chat.wait(0.5)
    assert reply.text.split("\n") == [
        "⬆️ Ann: higher than 1 (6 tries left)",
        "⬇️ Bob: lower than 100 (6 tries left)",
    ]
    assert not chat.wait(10)


def test_an_exact_guess_ends_it_at_once_and_the_closest_others_place():
    chat, secret, ann, bob, cy, di = hunting()
    for person, off in ((bob, 9), (cy, -2), (di, 5), (cy, 15), (bob, 5)):
        chat.wait(1)
        person.says(str(secret + off))
    assert f"The answer: {secret}" in ann.says(str(secret))
    assert places(chat) == {"ann": 1, "cy": 2, "di": 3}


def test_in_a_backlog_the_earliest_stamp_wins():
    chat, secret, ann, bob, *_ = hunting()
    began = chat.now
    chat.disconnect()
    chat.wait(600)
    bob.says(str(secret), at=began + 4.05)
    ann.says(str(secret), at=began + 4)
    chat.reconnect()
    assert places(chat)["ann"] == 1


def test_without_an_exact_guess_nobody_places():
    chat, secret, ann, *_ = hunting()
    ann.says(str(secret + 1))
    assert "no winner" in chat.wait(60)
    assert (chat.results[-1].answer, places(chat)) == (str(secret), {})


def test_the_eighth_try_does_not_count():
    chat, secret, ann, *_ = hunting()
    for number in range(1, 8):
        ann.says(str(number))
    assert not ann.says(str(secret))
    assert chat.wait(60).text.count("no tries left") == 1
    assert places(chat) == {}


def test_talk_lists_and_numbers_out_of_range_cost_nothing():
    chat, secret, ann, *_ = hunting()
    for words in ("0", "101", "-5", "hello", f"{secret} {secret + 1}", f"{secret}.5", "9" * 5000):
        ann.says(words)
    assert not chat.wait(3)
    assert "in 1 try" in ann.says(str(secret))


def test_where_messages_can_be_late_the_earlier_stamp_wins():
    chat, secret, ann, bob, *_ = hunting()
    chat._can = replace(chat._can, grace=1)
    chat.restart()
    chat.wait(4.1)
    assert not bob.says(str(secret), at=chat.now - 0.05)
    assert not ann.says(str(secret), at=chat.now - 0.1)
    assert "is over" in chat.wait(1)
    assert places(chat) == {"ann": 1, "bob": 2}


def test_a_crowd_gets_one_short_reply_that_outlasts_a_restart():
    chat, secret, *_ = hunting()
    for number in set(range(1, 101)) - {secret}:
        chat.person(f"Player with a long name {number}").says(str(number))
    chat.restart()
    (reply,) = chat.wait(2)
    assert f"and {secret - 1}.\n⬇️ Lower than {secret + 1}," in reply.text
    assert len(reply.text) < 2000
