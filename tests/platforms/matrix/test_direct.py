"""DMs, and the time that it takes to accept one."""

import pytest

from gamenight.platforms.matrix import direct
from tests.platforms.contract import DM, all_text, sees, start_duel
from tests.platforms.hosting import eventually
from tests.platforms.matrix.players import checked

pytestmark = pytest.mark.xdist_group("matrix")


async def challenged_and_invited(alice, bob):
    await alice.say("!rps {}", mentions=[bob])
    await sees(alice, "You have 2 minutes", DM)
    [room] = await eventually(lambda: bob.invitations(direct=True))
    await alice.say("rock", chat=DM)
    await sees(alice, "You threw ROCK", DM)
    return room


async def test_the_clock_starts_when_the_invitation_is_accepted_and_the_dm_is_kept(
    world, monkeypatch
):
    monkeypatch.setattr(direct, "STRETCH_SECONDS", 0.05)
    alice, bob = await world.user("Alice"), await world.user("Bob", accepts_dms=False)
    await world.start()
    room = await challenged_and_invited(alice, bob)
    await eventually(lambda: len(world.hosting.pauses) > 1)  # the attempt has been repeated
    world.hosting.clock.now += 200
    await bob.accept(room)
    assert (await sees(bob, "You have 2 minutes", DM)).text.startswith("Rock Paper Scissors")
    await world.wait(115)
    await bob.say("paper", chat=DM)
    await sees(alice, "BOB WINS!")

    await world.stop()
    await world.start()
    await bob.say("!rps {}", mentions=[alice])
    await sees(bob, "You have 2 minutes", DM, count=2)
    await sees(alice, "You have 2 minutes", DM, count=2)
    assert sorted(world.bot_rooms()) == sorted([world.lobby, alice.dm, room])
    assert {event.source["content"]["msgtype"] for event in bob.events(DM)} == {"m.text"}


async def test_nobody_is_forfeited_who_ignores_or_declines_the_invitation(world, monkeypatch):
    monkeypatch.setattr(direct, "ACCEPT_SECONDS", 0.2)
    alice, bob = await world.user("Alice"), await world.user("Bob", accepts_dms=False)
    await world.start()
    await alice.open_dm()
    await alice.say("!rps quit", chat=DM)
    await sees(alice, "not in a duel", DM)
    await alice.say("!rps {}", mentions=[bob])
    await sees(alice, "I couldn't reach Bob by DM")
    [room] = await eventually(lambda: bob.invitations(direct=True))

    monkeypatch.setattr(direct, "ACCEPT_SECONDS", 100)
    await alice.say("!rps {}", mentions=[bob])
    await sees(alice, "You have 2 minutes", DM, count=2)
    await alice.say("rock", chat=DM)
    await sees(alice, "You threw ROCK", DM)
    await bob.decline(room)
    await sees(alice, "nobody loses", count=2)
    assert "WINS" not in await all_text(alice)
    await world.until(lambda: room not in world.bot_rooms())


async def test_a_dm_that_a_player_opens_is_used_until_a_third_person_is_in_it(world):
    alice, bob = await world.user("Alice"), await world.user("Bob")
    await world.start()
    await world.stop()
    await alice.open_dm()
    await alice.say("!rps quit", chat=DM)  # before the bot has joined
    await world.start()
    await sees(alice, "You're not in a duel", DM)
    await world.stop()
    await world.start()
    own = alice.dm
    await start_duel(alice, bob)
    assert alice.dm == own
    assert [chat.id for chat in await world.hosting.platform.chats()] == [world.lobby]

    checked(await alice.client.room_invite(own, bob.id))
    await world.until(lambda: own not in world.bot_rooms())
    await alice.say("!rps quit")
    await sees(alice, "Alice has quit")
    await bob.say("!rps {}", mentions=[alice])
    await eventually(lambda: alice.dm != own)
    await sees(alice, "You have 2 minutes", DM)
