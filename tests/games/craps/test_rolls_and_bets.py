import pytest

from tests.games.craps.table import open_table, points, status


def table_with_bets():
    chat, alice, bob = open_table()
    alice.says("!pass 50")
    bob.says("!fade 50")
    return chat, alice, bob


@pytest.mark.parametrize(
    ("rolls", "alice_has", "bob_has", "shooter"),
    [
        ((8, 5, 8), 150, 50, "Alice"),
        ((11,), 150, 50, "Alice"),
        ((7,), 150, 50, "Alice"),
        ((3,), 50, 150, "Alice"),
        ((2,), 50, 150, "Alice"),
        ((12,), 50, 100, "Alice"),
        ((6, 12, 11, 7), 50, 150, "Bob"),
        *(((point, 2, 3, point), 150, 50, "Alice") for point in (4, 5, 6, 9, 10)),
    ],
)
def test_worked_examples(dice, rolls, alice_has, bob_has, shooter):
    _, alice, bob = table_with_bets()
    dice.roll(alice, *rolls)
    assert points(bob) == {"Alice": alice_has, "Bob": bob_has}
    assert f"Shooter: {shooter}\nPoint: none" in status(bob)


def test_rolls_read_as_specified_with_both_dice_and_the_changes(dice):
    _, alice, _ = table_with_bets()
    assert dice.roll(alice, 8).text == "Rolled 8! Point is now 8.\n🎲 [4] [4]"
    assert dice.roll(alice, 5).text == "Rolled 5. Keep rolling for 8...\n🎲 [2] [3]"
    [won] = dice.roll(alice, 8)
    assert won.text.startswith("Rolled 8! Winner! Alice wins!\n🎲 [4] [4]\n")
    assert "Alice +50, now 150\nBob -50, now 50" in won.text


def test_points_are_one_line_each_richest_first(dice):
    _, alice, bob, cy = open_table("Alice", "Bob", "Cy")
    alice.says("!pass 50")
    bob.says("!fade 50")
    cy.says("!go")
    dice.roll(alice, 7)
    assert bob.says("!points").text == "Alice: 150 (+50)\nCy: 100 (+0)\nBob: 50 (-50)"
    bob.says("!fade 20")
    assert bob.says("!points").text.endswith("Bob: 50 (-50), 20 on fade")


def test_a_name_cannot_add_a_row_or_a_ping():
    chat, alice, _ = open_table("Alice", "@everyone\nZed: 999 (+899)")
    assert len(alice.says("!points").text.split("\n")) == 2
    assert not chat.posts[-1].pings


@pytest.mark.parametrize("command", ["!pass", "!fade", "!stake"])
def test_bad_amounts_are_refused_and_change_nothing(command):
    chat, _, bob = open_table()
    bob.says("!pass 30")
    before = status(bob)
    amounts = ("-50", "-50a", "0", "0.5", "nan", "inf", "1e2", "1_0", "²", "５", "+5", "101", "5 5")
    for amount in (*amounts, "9" * 5000):
        assert "from 1 to 100, or all" in bob.says(f"{command} {amount}")
        assert status(bob) == before
        chat.restart(after=10)


def test_a_new_bet_replaces_the_old_and_unbet_withdraws_it():
    _, _, bob = open_table()
    bob.says("!pass 80")
    bob.says("!pass 80")
    assert "Bob: 100 (+0), 80 on pass" in status(bob)
    bob.says("!FADE  All")
    assert status(bob).endswith("Bob: 100 (+0), 100 on fade")
    bob.says("!unbet")
    assert status(bob).endswith("Bob: 100 (+0)")
    assert "no bet" in bob.says("!unbet")


def test_the_shooter_cannot_fade():
    _, alice, _ = open_table()
    assert "can't fade" in alice.says("!fade 5")
    assert "on fade" not in status(alice)


def test_bets_are_locked_once_a_point_is_set(dice):
    chat, alice, bob = table_with_bets()
    dice.roll(alice, 8)
    before = status(bob)
    for command in ("!pass 5", "!fade 5", "!stake 5", "!unbet"):
        assert "locked" in bob.says(command)
        chat.wait(10)
    assert status(bob) == before


def test_a_stake_lasts_one_round_resizes_a_bet_and_is_not_readiness(dice):
    _, alice, bob = open_table()
    bob.says("!stake 25")
    assert "Waiting for Bob" in status(bob)
    assert "25 on fade" in bob.says("!fade")
    assert "95 on fade" in bob.says("!stake 95")
    alice.says("!stake 40")
    assert "Alice had no bet, so I put 40 on pass" in dice.roll(alice, 7)
    assert "10 on pass" in alice.says("!pass")
    assert "5 on fade" in bob.says("!fade")


def test_only_the_shooter_rolls_and_go_never_does():
    _, alice, bob = open_table()
    replies = [*bob.says("!go"), *alice.says("!go"), *bob.says("!roll")]
    assert "It's Alice's turn" in replies[-1].text
    assert not any("Rolled" in reply.text for reply in replies)


def test_a_come_out_waits_for_everyone_or_for_30_seconds(dice):
    chat, alice, bob, _ = open_table("Alice", "Bob", "Cy")
    assert "Waiting for Bob and Cy" in alice.says("!roll")
    bob.says("!pass")
    chat.wait(29)
    assert "Waiting for Cy" in alice.says("!roll")
    chat.wait(1)
    assert "Rolled 7" in dice.roll(alice, 7)
    assert "Waiting for Bob and Cy" in alice.says("!roll")


def test_a_broke_player_is_not_awaited_and_cannot_bet(dice):
    _, alice, bob, cy = open_table("Alice", "Bob", "Cy")
    bob.says("!fade all")
    cy.says("!go")
    dice.roll(alice, 7)
    assert "no points left" in bob.says("!pass")
    assert "Everyone is ready" in cy.says("!go")
    assert "The dice pass to Cy" in dice.roll(alice, 4, 7)


def test_one_roll_event_delivered_twice_is_one_roll():
    chat, alice, _ = table_with_bets()
    roll = alice.message("!roll", alice.chat)
    assert len(chat.hear(roll, roll)) == 1
    assert not chat.hear(roll)


def test_the_same_refusal_draws_one_reply_in_ten_seconds():
    chat, alice, _ = open_table()
    replies = []
    for _ in range(10):
        replies += alice.says("!roll")
        chat.wait(0.9)
    assert len(replies) == 1


def test_buttons_play_in_public_and_are_refused_in_private(dice):
    chat, alice, bob = open_table()
    assert "Bob bets 10 on fade" in bob.presses("Fade").to(alice.chat)
    assert "Alice's turn" in bob.presses("Roll").to("bob")
    assert "no seat" in chat.person("Zed").presses("Pass").to("zed")
    dice.load(7)
    assert "Rolled 7" in alice.presses("Roll").to(alice.chat)


def test_commands_are_ignored_elsewhere_and_from_onlookers():
    chat, alice, _ = open_table()
    zed = chat.person("Zed", chat=alice.chat)
    for command in ("!roll", "!pass", "!points", "!gs", "!leave", "!again"):
        assert not alice.says(command, chat="lobby")
        assert not alice.dms(command)
    assert "group chat" in alice.dms("!dice")
    for command in ("!roll", "!pass", "!go", "!hold", "!skip", "!leave", "!rematch"):
        assert not zed.says(command)
    assert points(zed) == {"Alice": 100, "Bob": 100}
    assert "Shooter: Alice" in zed.says("!gamestatus")
