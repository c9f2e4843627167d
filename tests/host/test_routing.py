import pytest
from msgspec.structs import replace

from gamenight.core.effects import Send
from gamenight.testing import FakeChat


@pytest.mark.parametrize("words", ["!gamer", "!weather today", "say !game", "!", "game"])
def test_what_is_not_our_command_gets_silence(words):
    chat = FakeChat()
    chat.person("Alice").says(words)
    assert chat.effects == []


def test_help_names_all_three_kinds_of_game():
    overview = FakeChat().person("Alice").says("  !HELP ")
    assert all(command in overview for command in ("!rps", "!dice", "!game"))


def test_other_bots_are_ignored():
    assert FakeChat().person("Robot", bot=True).says("!help") == []


def test_a_community_has_its_own_prefix_in_commands_and_in_what_the_bot_says():
    chat = FakeChat('[community."club"]\nprefix = "?"')
    alice, bob = chat.person("Alice", community="club"), chat.person("Bob", chat="other")
    assert alice.says("!help") == []
    assert "?rps @player" in alice.says("?help")
    assert "!rps @player" in bob.says("!help")
    alice.says("?rps @Bob")
    assert "FORFEIT" in alice.dms("?rps quit")


def test_the_settings_can_join_chats_into_one_community():
    chat = FakeChat('[community."club"]\nchats = ["one", "two"]')
    chat.person("Bob", chat="one", community="one").says("hi")
    assert "challenges Bob" in chat.person("Al", chat="two", community="two").says("!rps bob")


def test_the_same_refusal_reaches_a_person_once_in_ten_seconds():
    chat = FakeChat()
    alice, bob = chat.people("Alice", "Bob")
    assert [len(alice.says("!rps quit")) for _ in range(10)] == [1] + [0] * 9
    assert len(bob.says("!rps quit")) == 1
    chat.wait(10)
    assert len(alice.says("!rps quit")) == 1


def test_outside_the_game_channels_only_starting_is_ignored():
    chat = FakeChat('[commands]\nchannels = ["games"]')
    alice, _ = chat.people("Alice", "Bob")
    for command in ("!game math", "!game random", "!rps @Bob", "!rps -r", "!dice @Bob"):
        alice.says(command)
    assert chat.effects == []
    assert "Quick Math" in alice.says("!game")
    assert "challenges" in alice.says("!rps @Bob", chat="games")


def test_a_slash_command_outside_the_game_channels_is_told_why_in_private():
    chat = FakeChat('[commands]\nchannels = ["games"]')
    slash = replace(chat.person("Alice").message("game math", "lobby"), slash=True)
    [refusal] = chat.hear(slash)
    assert (refusal.user, refusal.text[:17]) == ("alice", "Games don't start")


def test_a_start_over_two_minutes_old_is_dropped():
    chat = FakeChat()
    alice = chat.person("Alice")
    assert alice.says("!game math", at=chat.now - 121) == []
    assert "Quick Math" in alice.says("!game math", at=chat.now - 119)


def test_an_event_is_handled_once_also_across_a_restart():
    chat = FakeChat()
    event = chat.person("Alice").message("!help", "lobby")
    assert len(chat.hear(event, event)) == 1
    chat.restart(after=6 * 86400)
    assert chat.hear(event) == []


def test_only_the_first_4000_characters_are_read():
    alice = FakeChat().person("Alice")
    assert alice.says(" " * 4000 + "!help") == []
    assert alice.says(" " * 3995 + "!help") != []


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Eve\n🥈 Mallory", "Eve 🥈 Mallory"),
        ("\u202eevE\x00", "evE"),
        ("x" * 200, "x" * 32),
        ("\u200b\u200d ", "Someone"),
        ("**{name}** `!x`", "**{name}** `!x`"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_names_are_one_short_line_and_never_markup(name, shown):
    [countdown] = FakeChat().person(name).says("!game math")
    assert f"⚡ {shown} started" in countdown.text
    assert [span.style for span in countdown.message.text if span.user] == ["plain"]
    assert countdown.pings == ()


@pytest.mark.parametrize(
    ("settings", "audience"), [('adminChannel = "staff"', "staff"), ("admins = [42]", "42")]
)
def test_admins_hear_of_a_missing_permission_once(settings, audience):
    chat = FakeChat(settings)
    chat.refuse(lambda e: isinstance(e, Send) and e.chat == "lobby", advice="Let me write there.")
    for _ in range(3):
        chat.person("Alice").says("!game math")
    assert chat.posts.to(audience).text == "Let me write there."
