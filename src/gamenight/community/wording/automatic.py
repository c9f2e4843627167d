"""What `!game status` and `!game ping` say."""

from gamenight.community.automatic import Shortfall, Waits
from gamenight.core.people import Member
from gamenight.core.text import Text, counted, duration, lines, listing, text
from gamenight.games.quick.state import Setup

NOTHING_RUNNING = text("No round is running here.")
SWITCHED_OFF = text(
    "Automatic games are off. An admin can switch them on for this chat with "
    "`!game config set randomGames.channelId here`."
)
ELSEWHERE = text("Automatic games run in another chat.")
AFTER_THIS = text("Messages count towards the next automatic game once this is over.")


def running(setup: Setup, seconds_left: float | None) -> Text:
    """There is no time left to tell before the question is out."""
    if seconds_left is None:
        return text("**{name}** is about to begin.", name=setup.name)
    left = duration(seconds_left)
    return text("**{name}** is running, with up to {left} left.", name=setup.name, left=left)


def night(number: int, rounds: int) -> Text:
    return text("A game night is on: round {number} of {rounds}.", number=number, rounds=rounds)


def waiting_for(waits: Waits, lacking: Shortfall, quiet_hours: str, unplayed: int) -> Text:
    needs: list[str] = []
    if lacking.messages:
        needs.append(counted(lacking.messages, "more message"))
    if lacking.speakers:
        needs.append(f"{counted(lacking.speakers, 'more person', 'more people')} talking")
    if waits.interval:
        why = ", longer as nobody played the last" if unplayed else ""
        needs.append(f"{duration(waits.interval)} (the gap between automatic games{why})")
    if waits.cooldown:
        needs.append(f"{duration(waits.cooldown)} (the rest after a round)")
    if waits.quiet:
        needs.append(f"the end of the quiet hours, {quiet_hours}")
    if not needs:
        return text("The next message can start an automatic game.")
    return lines(text("The next automatic game is waiting for:"), *(f"• {need}" for need in needs))


def ping(member: Member, is_on: bool) -> Text:
    return text(
        "{member}, I'll ping you when an automatic game starts. `!game ping` switches it off."
        if is_on
        else "{member}, no more pings for automatic games. `!game ping` switches them on.",
        member=member,
    )


def summons(members: tuple[Member, ...]) -> Text:
    return text("Game time, {members}!", members=listing(members))
