"""`!game stats`."""

from gamenight.community.wording import stats as wording
from gamenight.games.quick.catalog import name_of
from gamenight.host.call import Call
from gamenight.host.feature import Feature

BEST_GAMES = 3


def _show(call: Call) -> None:
    member = call.member_named(call.arguments) if call.arguments else call.member
    store, community, user = call.work.store, call.community, member.id
    scores, player = store.boards.scores(community, user), store.players.get(community, user)
    wins, best_games = scores["alltime"], store.players.best_games(community, user, BEST_GAMES)
    stats = wording.Stats(
        member=member,
        title=player.title,
        mvp_of=[mvp.kind for mvp in store.mvps.get(community) if mvp.user == user],
        coins=scores["coins"],
        xp=scores["xp"],
        wins=wins,
        played=player.played,
        rank=store.boards.rank(community, "alltime", wins) if wins else None,
        ranked=store.boards.size(community, "alltime"),
        streak=player.streak,
        best_streak=player.best_streak,
        best_games=[(name_of(alias), count) for alias, count in best_games],
        duels=store.records.get(community, user, "duel"),
        craps=store.records.get(community, user, "craps"),
    )
    call.answer(wording.stats(stats))


FEATURE = Feature(commands={"game stats": _show})
