"""Typeracer, Memory Match and Rock Paper Scissors."""

import re

import pytest

from gamenight.core.effects import Delete, Edit
from gamenight.testing import FakeChat
from tests.games.quick.playing import places, started


@pytest.mark.parametrize("without", [(), ("files",)])
def test_pasting_the_sentence_is_refused_with_the_reason(without):
    chat, ann, *_ = started("type", without=without)
    prompt = chat.posts[-1]
    shown = prompt.text.split("\n")[-1] if without else prompt.message.attachments[0].alt
    assert shown.replace("\u200b", "") == chat.answer()
    chat.wait(10)
    assert "pasted" in ann.says(shown)
    chat.wait(30)
    assert places(chat) == {}


def test_typing_too_fast_is_refused_and_the_result_shows_wpm():
    chat, ann, bob, cy, _ = started("type")
    sentence = chat.answer()
    chat.wait(1)
    assert "over 250 WPM" in ann.says(sentence)
    chat.wait(11)
    cy.says(sentence[:-2] + "q")
    bob.says(sentence.lower().rstrip("."))
    assert f"Bob · {len(sentence)} WPM" in chat.wait(3)  # 12 s is a fifth of a minute
    assert places(chat) == {"bob": 1}


def test_memory_is_won_from_text_alone_after_the_grid_is_deleted():
    chat, ann, *_ = started("memory", without=("files", "buttons"))
    grid = chat.posts[-1]
    wanted = re.search(r"Where was the (\w+)", chat.wait(5).text)[1]
    assert Delete("lobby", grid.ref) in chat.effects
    ann.says(re.search(rf"([A-I]) \S+ {wanted}\b", grid.text)[1])
    chat.wait(15)
    assert places(chat) == {"ann": 1}


def test_the_grid_is_edited_away_where_it_cannot_be_deleted():
    chat, *_ = started("memory", without=("deletions",))
    grid = chat.posts[-1]
    chat.wait(5)
    assert [effect.ref for effect in chat.effects if isinstance(effect, Edit)] == [grid.ref]


def test_a_grid_that_cannot_be_removed_is_owned_up_to_and_never_drawn():
    chat, *_ = started("memory", without=("deletions", "edits"))
    assert "couldn't remove" in chat.wait(5)
    settings = "[games.memory]\nweight = 1000"
    for without, drawn in (((), True), (("deletions", "edits"), False)):
        ann = FakeChat(settings, without=without).person("Ann")
        assert ("Memory Match" in ann.says("!game random")) == drawn


@pytest.mark.parametrize("typed", ["top right", "C) Top right", "c"])
def test_an_option_that_ends_like_an_aside_can_be_typed(typed):
    chat, ann, *_ = started("memory")
    chat.wait(5)
    ann.says(typed)
    assert "locked: Top right" in ann.presses("Centre")


def test_all_nine_pairs_of_throws():
    beats = {"Rock": "p", "Paper": "s", "Scissors": "r"}
    thrown = set()
    for seed in range(12):
        chat, *people = started("rps", seed=seed)
        players = dict(zip("rps", people, strict=False))
        for letter, person in players.items():
            person.says(letter)
        throw = re.search(r"I threw (\w+)", chat.wait(15).text)[1]
        assert places(chat) == {players[beats[throw]].id: 1}
        thrown.add(throw)
    assert thrown == set(beats)
