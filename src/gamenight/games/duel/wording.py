"""What the bot says about a duel."""

from gamenight.core.people import Member
from gamenight.core.text import Text, duration, lines, listing, paragraphs, text
from gamenight.games.duel.state import TIES_SHOWN, Duel
from gamenight.games.throws import BEATS, Throw

HELP = lines(
    text("**Rock Paper Scissors duel**: you both throw by DM, and the result is posted here."),
    text("`!rps @player` challenges someone."),
    text("`!rps -r` challenges anyone who wrote here lately."),
    text("`!rps quit` forfeits your duel."),
)
CHOICES = text("Reply `rock`, `paper` or `scissors` (or `r`, `p`, `s`).")
NO_DUEL = text(
    "You're not in a duel. Start one in a group chat with `!rps @player`, or see `!help`."
)
ALREADY_DUELLING = text("You're already in a duel. Finish it first, or give up with `!rps quit`.")
YOURSELF = text("You can't challenge yourself. Mention someone else, or try `!rps -r`.")
NOBODY_FREE = text(
    "Nobody who wrote here in the last 30 minutes is free to duel. Try `!rps @player`."
)
NOT_YOURS = text("This duel is between two others. Start your own with `!rps @player`.")
QUIT_ELSEWHERE = text("You have given up your duel.")
OLD_ROUND = text("That round is over. Use the newest buttons.")
TOO_EARLY = text("That was sent before this round began. Throw again.")


def busy(target: Member) -> Text:
    return text("{target} is already in a duel. Try again when it's over.", target=target)


def opted_out(target: Member) -> Text:
    return text("{target} has opted out of challenges. Pick someone else.", target=target)


def benched(player: Member, seconds: float) -> Text:
    return text(
        "{player} has quit too often, and can duel again in {time}.",
        player=player,
        time=duration(seconds),
    )


def challenge(duel: Duel) -> Text:
    return text(
        "{challenger} challenges {opponent} to Rock Paper Scissors! Check your DMs.",
        challenger=duel.challenger,
        opponent=duel.opponent,
    )


def prompt(duel: Duel, player: Member, *, again: bool) -> Text:
    if again:
        opening = "I was away for a moment, so your duel with {rival} has a fresh clock."
    elif duel.round > 1:
        opening = "It's a tie! **Round {round}** against {rival}."
    else:
        opening = "**Rock Paper Scissors** against {rival}!"
    return lines(
        text(opening, rival=duel.rival_of(player.id), round=duel.round),
        text("{choices} You have 2 minutes.", choices=CHOICES),
    )


def group_prompt(duel: Duel, unreachable: Member | None) -> Text:
    return lines(
        text("I couldn't DM {player}, so we'll play here.", player=unreachable)
        if unreachable
        else text("I was away for a moment, so the duel has a fresh clock."),
        text(
            "{players}: throw with the buttons. Only you will see your choice. You have 2 minutes.",
            players=listing(duel.yet_to_throw),
        ),
    )


def confirmed(throw: Throw) -> Text:
    return text("You threw **{throw}**. Watch the group for the result.", throw=throw.upper())


def already_thrown(throw: Throw) -> Text:
    return text("You already threw **{throw}**, and that's final.", throw=throw.upper())


def tie(duel: Duel) -> Text:
    where = "use the buttons below" if duel.in_group else "check your DMs"
    return text(
        "**TIE!** Both threw {throw}!\n\n"
        "Round {round} starting - {where} for the rematch!\n2 minutes to choose!",
        throw=duel.ties[-1].upper(),
        round=duel.round,
        where=where,
    )


def result(duel: Duel, winner: Member) -> Text:
    throw = duel.throws[winner.id]
    return _ending(
        duel,
        text("**ROCK PAPER SCISSORS RESULTS**\n━━━━━━━━━━━━━━━━━━━━━━"),
        lines(
            *(
                text("{player}: {throw}", player=player, throw=duel.throws[player.id].upper())
                for player in duel.players
            )
        ),
        text(
            "**{winner} WINS!**\n{throw} beats {beaten}!",
            winner=winner.name.upper(),
            throw=throw,
            beaten=BEATS[throw],
        ),
    )


def forfeit(duel: Duel, quitter: Member) -> Text:
    return _ending(
        duel,
        text("**RPS GAME FORFEIT**"),
        text("{quitter} has quit the game!", quitter=quitter),
        _by_forfeit(duel.rival_of(quitter.id)),
    )


def expired(duel: Duel, silent: Member) -> Text:
    return _ending(
        duel,
        text("**RPS GAME EXPIRED**"),
        text("{silent} didn't respond in time!", silent=silent),
        _by_forfeit(duel.rival_of(silent.id)),
    )


def abandoned(duel: Duel) -> Text:
    return _ending(
        duel, text("**RPS GAME EXPIRED**"), text("Neither player responded. Game cancelled.")
    )


def unreachable(duel: Duel, players: list[Member]) -> Text:
    return _ending(
        duel,
        text(
            "I couldn't reach {players} by DM, so the duel is cancelled and nobody loses. "
            "{players}: allow DMs from me or send me one, then try `!rps` again.",
            players=listing(players),
        ),
    )


def _by_forfeit(winner: Member) -> Text:
    return text("**{winner} WINS** by forfeit!", winner=winner.name.upper())


def _ending(duel: Duel, *parts: Text) -> Text:
    first = duel.round - len(duel.ties)
    ties = ", ".join(f"Round {n} {throw.upper()}" for n, throw in enumerate(duel.ties, first))
    if duel.round - 1 > TIES_SHOWN:
        ties += f" ({duel.round - 1} in all)"
    return paragraphs(*parts, text("Ties: {ties}", ties=ties) if ties else ())
