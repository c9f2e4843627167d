"""The browser has no chat service, so a seat and the bot's messages are the bot's to erase."""

from tests.operations.data.looking import traces
from tests.platforms.contract import sees
from tests.platforms.web.world import plain
from tests.settings import NO_COUNTDOWN


async def test_a_forgotten_player_leaves_the_page_and_its_history(world):
    await world.start(NO_COUNTDOWN)
    zeph, bob = await world.user("Zephyrine"), await world.user("Bob", admin=True)
    seat = zeph.id
    await bob.say("!game adjust {} coins +5 raffle", mentions=[zeph])
    await bob.say("!game leaderboard coins")
    await sees(bob, "1. Zephyrine")
    await zeph.say("!forgetme")
    await sees(zeph, "for good")
    await zeph.press("Erase my data")
    await sees(zeph, "your data is erased")
    await world.wait(60)
    assert not traces(world.hosting.database, seat, "Zephyrine")
    assert "error" in await zeph.ask("say", seat=seat, chat="lobby", text="hello")
    await bob.connect()
    assert [person["name"] for person in bob.roster["people"]] == ["Bob"]
    assert not [post for post in bob.posts.values() if "Zephyrine" in plain(post)]
    assert [seen.files for seen in await bob.seen() if "1. Someone" in seen.text] == [()]
