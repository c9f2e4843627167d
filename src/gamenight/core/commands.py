"""Every chat command, declared once. Help, the manual and slash commands are made from this."""

from typing import Literal

from msgspec import Struct

Topic = Literal["general", "duel", "craps", "quick", "community", "admin"]


class Command(Struct, frozen=True):
    name: str  # one word or two
    usage: str  # its arguments: <required>, [optional]
    summary: str
    topic: Topic
    example: str = ""  # arguments; empty where the bare command is the example
    aliases: tuple[str, ...] = ()
    admins_only: bool = False
    starts_game: bool = False
    in_dms: bool = False

    @property
    def syntax(self) -> str:
        return f"!{self.name} {self.usage}".rstrip()


def _admin(name: str, usage: str, summary: str, example: str = "") -> Command:
    return Command(name, usage, summary, "admin", example, admins_only=True)


# fmt: off
COMMANDS = (
    Command("help", "[topic]", "Show what there is to play", "general", "craps", in_dms=True),
    Command("optout", "", "Stop challenges and table invitations to you", "general", in_dms=True),
    Command("optin", "", "Allow challenges and invitations again", "general", in_dms=True),
    Command("mydata", "", "Get all that is stored about you, by DM", "general", in_dms=True),
    Command("forgetme", "[confirm]", "Erase all that is stored about you", "general", in_dms=True),

    Command("rps", "<@player>", "Challenge someone to a duel", "duel", "@Bob", starts_game=True),
    Command("rps random", "", "Challenge someone who wrote here lately", "duel",
            aliases=("rps -r", "rps --random", "rps —random", "rps –random"), starts_game=True),
    Command("rps quit", "", "Forfeit your duel", "duel", in_dms=True),

    Command("dice", "<@players>", "Open a craps table", "craps", "@Alice @Bob", starts_game=True),
    Command("pass", "[points]", "Bet with the shooter", "craps", "50"),
    Command("fade", "[points]", "Bet against the shooter", "craps", "all"),
    Command("unbet", "", "Take your bet back", "craps"),
    Command("stake", "<points>", "Set your amount for this round", "craps", "25"),
    Command("go", "", "Say that you are ready", "craps"),
    Command("roll", "", "Roll the dice, if you are the shooter", "craps"),
    Command("hold", "", "Pause the game", "craps"),
    Command("skip", "", "Pass the dice on", "craps"),
    Command("points", "", "Show everyone's points", "craps"),
    Command("gamestatus", "", "Show the shooter, the point and the bets", "craps", aliases=("gs",)),
    Command("leave", "", "Leave the match and the room", "craps"),
    Command("rematch", "", "Start a new match with the same players", "craps", aliases=("again",),
            starts_game=True),
    _admin("endgame", "[table]", "End a craps match and close its room", "7"),

    Command("game", "<alias> [category] [seconds]", "Start a quick game", "quick", "math 30",
            starts_game=True),
    Command("game list", "", "List the quick games", "quick", aliases=("game help",), in_dms=True),
    Command("game random", "[seconds]", "Start a random quick game", "quick", starts_game=True),
    Command("game night", "[rounds] [alias]", "Play a series of rounds for a title", "quick", "5",
            starts_game=True),
    Command("game categories", "", "List the trivia categories and packs", "quick"),
    Command("game stop", "", "Stop the round or game night that you started", "quick"),
    Command("game report", "[why]", "Flag the last question", "quick", "two answers fit"),
    Command("game status", "", "Show what is running and what comes next", "quick"),

    Command("game stats", "[@member]", "Show coins, XP and wins", "community"),
    Command("game leaderboard", "[type] [page]", "Show a leaderboard", "community", "weekly"),
    Command("game shop", "", "Show what coins can buy", "community"),
    Command("game buy", "<item>", "Buy a title or a role", "community", "Quiz Whiz"),
    Command("game ping", "", "Switch pings for automatic games on or off", "community"),

    _admin("game config", "[set KEY VALUE | unset KEY]", "Show or change the settings here",
           "set rewards.type xp"),
    _admin("game reports", "[retire|dismiss NUMBER]", "Read and act on flagged questions"),
    _admin("game void", "<round> [why]", "Reverse a round's win and rewards", "1 cheating"),
    _admin("game adjust", "<@member> <coins|xp> <amount> <why>", "Correct a balance",
           "@Bob coins +50 quiz prize"),
    _admin("game bar", "<@member> [why]", "Keep someone out of the quick games", "@Bob"),
    _admin("game unbar", "<@member> [why]", "Let someone play again", "@Bob"),
)
# fmt: on

_BY_WORDS = {words: command for command in COMMANDS for words in (command.name, *command.aliases)}
_BARE = {"game": _BY_WORDS["game list"]}


def parse_command(line: str) -> tuple[Command, str] | None:
    """The command that a line without its prefix starts with, and the arguments after it."""
    words = line.split(None, 2)
    if not words:
        return None
    first = words[0].lower()
    if len(words) == 1 and first in _BARE:
        return _BARE[first], ""
    if len(words) > 1 and (command := _BY_WORDS.get(f"{first} {words[1].lower()}")):
        return command, " ".join(" ".join(words[2:]).split())
    if command := _BY_WORDS.get(first):
        return command, " ".join(line.split()[1:])
    return None
