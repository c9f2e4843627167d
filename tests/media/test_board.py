import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gamenight.core.art import Board, BoardRow
from gamenight.media.canvas import MINT, WIDTH
from tests.media.looking import changed, drawn, where

ZOE = BoardRow(11, "Zoe", 5)


def board(*rows, **more):
    return Board("Weekly leaderboard", "4 to 10 January", ("win", "wins"), rows, **more)


def players(*ranks):
    return [BoardRow(rank, "Sam", 30 - rank) for rank in ranks]


def second_page(row):
    return drawn(board(row, *players(12), page=2, pages=2))


def test_the_card_grows_with_its_players():
    heights = [drawn(board(*players(*range(1, count + 1)))).height for count in (0, 1, 3, 10)]
    assert heights == sorted(set(heights))


def test_only_the_first_page_has_a_podium():
    tied = players(1, 1, 1)
    assert drawn(board(*tied, pages=2)).height > drawn(board(*tied, page=2, pages=2)).height + 200


def test_those_who_share_first_place_stand_equally_high():
    def second_and_first(*ranks):
        card = drawn(board(*players(*ranks)))
        return card.getpixel((45, 255)), card.getpixel((237, 255))

    assert len(set(second_and_first(1, 1, 3))) == 1
    assert len(set(second_and_first(1, 2, 3))) == 2


@pytest.mark.parametrize(
    "change",
    [{"heading": "Today"}, {"period": "May"}, {"footer": "Resets soon"}, {"page": 3}, {"pages": 9}],
)
def test_each_fact_is_on_the_card(change):
    plain = board(ZOE, page=2, pages=3)
    assert changed(drawn(plain), drawn(replace(plain, **change)))


@pytest.mark.parametrize(
    "change", [{"mvp": True}, {"is_caller": True}, {"title": "Wizard"}, {"rank": 10}, {"score": 6}]
)
def test_each_fact_of_a_row_shows_without_colour(change):
    cards = [second_page(row).convert("L") for row in (ZOE, replace(ZOE, **change))]
    assert changed(*(card.point(lambda level: 255 * (level > 150)) for card in cards))


def test_a_caller_gets_a_row_of_their_own_only_when_off_the_page():
    rows = players(1, 2, 3)
    plain = drawn(board(*rows))
    on_page, off_page = (drawn(board(*rows, caller=caller)) for caller in (rows[1], ZOE))
    assert on_page.height == plain.height < off_page.height
    assert where(on_page.crop((0, 350, WIDTH, plain.height)), MINT)
    assert where(off_page.crop((0, plain.height, WIDTH, off_page.height)), MINT)


def assert_keeps_to_its_place(name):
    box = changed(second_page(replace(ZOE, name=".")), second_page(replace(ZOE, name=name)))
    left, top, right, bottom = box or (100, 120, 100, 120)
    assert 70 < left <= right < 530  # between the rank and the score
    assert 108 < top <= bottom < 163  # above the next row


@pytest.mark.parametrize(
    "name",
    [
        "W" * 200,
        "小明" * 100,
        "محمد " * 40,
        "🎉" * 200,
        "a\nb\nc",
        "Z" + "\u0301\u0302\u0303" * 60,
        "ก" + "้" * 60,
        "</g><b>&",
    ],
    ids=lambda name: name[:4],
)
def test_an_awkward_name_keeps_to_its_place(name):
    assert_keeps_to_its_place(name)


@settings(max_examples=25)
@given(st.text(st.characters(), max_size=60))
def test_any_name_keeps_to_its_place(name):
    assert_keeps_to_its_place(name)


@pytest.mark.parametrize("name", ["", "\u3164", "\u200b\u202e", "𓀀𓀁"])
def test_a_name_with_nothing_to_draw_gets_a_stand_in(name):
    assert not changed(*(second_page(replace(ZOE, name=each)) for each in (name, "Player")))
