import pytest

from gamenight.core.effects import Delete, Send
from gamenight.host.replies import BACKLOG, OF_A_CHAT, OF_A_PERSON, OF_ONE_ANSWER, START_BACKLOG
from gamenight.testing import FakeChat
from tests.platforms.pipe.bridge import START, message, run
from tests.settings import NO_COUNTDOWN


@pytest.fixture
def chat():
    return FakeChat(NO_COUNTDOWN, without=["rooms"])


def answered(actions):
    return sum(map(bool, actions))


def test_the_same_answer_runs_out_outlasts_a_restart_and_grows_back(database_address):
    chat = FakeChat(database=database_address)
    alice, bob = chat.people("Alice", "Bob")
    assert answered(alice.says("!help") for _ in range(60)) == OF_ONE_ANSWER.at_once
    chat.restart()
    assert not alice.says("!help")
    assert alice.says("!help craps")
    assert alice.dms("!help")
    assert bob.says("!help")
    chat.wait(OF_ONE_ANSWER.pause)
    assert answered(alice.says("!help") for _ in range(5)) == 1
    chat.close()


def test_one_person_cannot_get_round_it_by_varying_the_command(chat):
    alice, bob = chat.people("Alice", "Bob")
    assert answered(alice.says(f"!game stats nobody{n}") for n in range(400)) == OF_A_PERSON.at_once
    assert bob.says("!game stats")


def test_a_crowd_runs_out_too_and_other_chats_do_not_notice(chat):
    crowd = chat.people(*(f"P{n}" for n in range(30)))
    asked = (person.says("!help") for person in crowd for _ in range(35))
    assert answered(asked) == OF_A_CHAT.at_once
    assert crowd[0].says("!help", chat="other")


def test_a_command_without_its_answer_still_takes_effect_and_games_go_on(chat):
    alice, bob = chat.people("Alice", "Bob")
    for n in range(OF_A_PERSON.at_once):
        alice.says(f"!game stats nobody{n}")
    assert not alice.says("!optout")
    assert not bob.says("!rps @Alice").to("alice")
    assert alice.says("!game math")
    assert "Alice" in alice.says(chat.answer()).text + chat.wait(5).text


def test_play_renews_the_allowance_though_the_clock_stands_still(chat):
    alice, bob, cy = chat.people("Alice", "Bob", "Cy")
    alice.says("!dice @Bob")
    for _ in range(100):
        assert alice.says("!pass 10")
        assert alice.says("!unbet")
        assert cy.says("!points")
    alice.says("!rps @Bob")
    for _ in range(60):
        assert alice.dms("rock")
        bob.dms("rock")


def test_a_stalled_chat_gathers_few_replies_but_every_result(chat):
    alice, bob = chat.people("Alice", "Bob")
    alice.says("!rps @Bob")
    chat.hold(lambda effect: effect.chat == "lobby")
    before = len(chat.effects)
    for n in range(100):
        chat.person(f"P{n}").says("!game stats")
    alice.dms("rock")
    bob.dms("scissors")
    assert "ALICE WINS" in chat.mend().to("lobby")[-1].text
    since = [each for each in chat.effects[before:] if isinstance(each, Send | Delete)]
    assert len([each for each in since if each.chat == "lobby"]) == BACKLOG + 1


def test_starting_and_stopping_rounds_cannot_pile_up_in_a_stalled_chat(chat):
    alice = chat.person("Alice")
    chat.hold(lambda effect: True)
    for _ in range(200):
        alice.says("!game math")
        alice.says("!game stop")
    chat.mend()
    assert START_BACKLOG <= len(chat.effects) < START_BACKLOG + 10
    assert alice.says("!game math")


def test_a_program_on_the_pipe_gets_its_answers_and_a_flood_does_not(tmp_path):
    crowd = [message(f"c{n}", f"user{n}", "!help", "crowd") for n in range(200)]
    audit = [message(f"a{n}", "al", f"!game stats user{n}", "crowd") for n in range(200)]
    flood = [message(f"f{n}", "al", "!help", "flood") for n in range(500)]
    lines = run(tmp_path, [*crowd, *audit, *flood], "--start", START)
    sent = [line["chat"] for line in lines if line["type"] == "send"]
    assert (sent.count("crowd"), sent.count("flood")) == (400, OF_ONE_ANSWER.at_once)
