"""Announces the end of a quick round."""

from gamenight.core.effects import Result, Winner
from gamenight.games.quick import wording
from gamenight.games.quick.state import RoundEnded
from gamenight.host.feature import Feature
from gamenight.host.running import Running
from gamenight.host.work import Work


def _settle(work: Work, game: Running, ended: RoundEnded) -> None:
    setup = ended.setup
    if ended.ending != "void":
        work.post(game.community, setup.chat, wording.result(ended, {}))
    winners = tuple(Winner(placing.member.id, placing.place) for placing in ended.placings)
    answer = ended.reveal.answer if ended.reveal else None
    work.stage(game.community, Result(setup.chat, setup.alias, answer, winners))


FEATURE = Feature(outcomes={RoundEnded: _settle})
