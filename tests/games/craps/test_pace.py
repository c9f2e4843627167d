"""Holds, skips, idleness and outages."""

from gamenight.core.effects import Send
from tests.games.craps.table import open_table, points, status


def on_a_point(dice):
    chat, alice, bob = open_table()
    alice.says("!pass 50")
    bob.says("!fade 50")
    dice.roll(alice, 8)
    return chat, alice, bob


def test_a_hold_stops_rolls_and_the_idle_clock_for_five_minutes(dice):
    chat, alice, bob = on_a_point(dice)
    bob.says("!hold")
    assert "on hold" in alice.says("!roll")
    assert "on hold until Bob" in status(alice)
    assert not chat.wait(299)
    assert "The hold is over" in chat.wait(1)
    assert not chat.wait(59)
    assert "your turn" in chat.wait(1)


def test_a_hold_ends_with_the_holders_go_and_comes_once_a_round(dice):
    _, alice, bob = on_a_point(dice)
    bob.says("!hold")
    assert "The hold is over" in bob.says("!go")
    assert "had your hold" in bob.says("!hold")
    dice.roll(alice, 8)
    assert "put the game on hold" in bob.says("!hold")


def test_all_the_others_can_overrule_a_hold():
    _, alice, bob, cy = open_table("Alice", "Bob", "Cy")
    cy.says("!hold")
    assert "The hold is over" not in alice.says("!go")
    assert "The hold is over" in bob.says("!go")


def test_a_hold_ends_when_its_holder_leaves():
    _, _, _, cy = open_table("Alice", "Bob", "Cy")
    cy.says("!hold")
    assert "The hold is over" in cy.says("!leave")


def test_a_skip_before_the_come_out_returns_bets_and_opens_betting_anew():
    _, alice, bob = open_table()
    alice.says("!pass 50")
    bob.says("!stake 30")
    bob.says("!fade")
    assert "Alice's turn" in bob.says("!skip")
    [skipped] = alice.says("!skip")
    assert skipped.pings == ("bob",)
    assert status(bob).endswith(
        "Shooter: Bob\nPoint: none\nWaiting for Alice.\nAlice: 100 (+0)\nBob: 100 (+0)"
    )
    assert "10 on pass" in bob.says("!pass")


def test_a_fader_who_makes_the_point_is_not_called_the_winner(dice):
    _, alice, bob = on_a_point(dice)
    alice.says("!skip")
    assert "Shooter: Bob\nPoint: 8" in status(bob)
    result = dice.roll(bob, 8).text
    assert result.startswith("Rolled 8!")
    assert "Winner" not in result
    assert "Bob wins" not in result
    assert points(bob) == {"Alice": 150, "Bob": 50}


def test_an_idle_shooter_is_reminded_then_skipped_while_others_chat(dice):
    chat, _, bob = on_a_point(dice)
    assert not chat.wait(59)
    bob.says("hello?")
    bob.says("!points")
    [reminder] = chat.wait(1)
    assert reminder.pings == ("alice",)
    assert not chat.wait(59)
    assert "The dice pass to Bob" in chat.wait(1)
    assert status(bob).endswith(
        "Shooter: Bob\nPoint: 8\nAlice: 100 (+0), 50 on pass\nBob: 100 (+0), 50 on fade"
    )


def test_the_idle_clock_runs_from_when_the_shooter_may_roll():
    chat, _, _ = open_table()
    assert not chat.wait(89)
    assert "your turn" in chat.wait(1)

    chat, _, bob = open_table()
    chat.wait(10)
    bob.says("!go")
    assert not chat.wait(59)
    assert "your turn" in chat.wait(1)


def test_after_two_idle_skips_the_point_is_rolled_out_and_the_table_sleeps(dice):
    chat, alice, bob = on_a_point(dice)
    dice.load(5, 8)
    replies = chat.wait(240)
    assert "Rolled 5." in replies
    assert "Rolled 8!" in replies
    assert not chat.wait(5000)
    assert not bob.says("anyone?")
    assert not chat.restart(after=5)
    assert not chat.wait(5000)
    assert "Alice's turn" in bob.says("!roll")
    assert "your turn" in chat.wait(60)
    assert points(alice) == {"Alice": 150, "Bob": 50}


def test_a_roll_between_two_idle_skips_keeps_the_table_awake(dice):
    chat, _, bob = on_a_point(dice)
    chat.wait(120)
    dice.roll(bob, 5)
    assert "roll out" not in chat.wait(120)
    assert "Shooter: Alice\nPoint: 8" in status(bob)


def test_clocks_wait_for_a_slow_prompt(dice):
    chat, alice, _ = on_a_point(dice)
    chat.hold(lambda effect: isinstance(effect, Send))
    dice.roll(alice, 5)
    chat.wait(200)
    assert len(chat.mend()) == 1
    assert not chat.wait(59)
    assert "your turn" in chat.wait(1)


def test_a_result_that_cannot_be_delivered_stands(dice):
    chat, alice, bob = on_a_point(dice)
    chat.refuse(lambda effect: isinstance(effect, Send))
    dice.roll(alice, 8)
    chat.mend()
    assert points(bob) == {"Alice": 150, "Bob": 50}
    assert "your turn" in chat.wait(90)


def test_a_restart_keeps_the_point_and_starts_the_idle_clock_again(dice):
    chat, alice, bob = on_a_point(dice)
    before = status(bob)
    chat.wait(100)
    assert not chat.restart(after=3600)
    assert status(bob) == before
    assert not chat.wait(59)
    assert "your turn" in chat.wait(1)
    dice.roll(alice, 8)
    chat.restart()
    assert points(bob) == {"Alice": 150, "Bob": 50}


def test_a_roll_made_during_an_outage_counts(dice):
    chat, alice, _ = on_a_point(dice)
    chat.disconnect()
    made = chat.now + 20
    chat.wait(900)
    dice.load(8)
    alice.says("!roll", at=made)
    [result] = chat.reconnect()
    assert "Alice wins!" in result.text
