"""Each subject's part in the host. Earlier features hear a message first."""

from gamenight.host.feature import combined
from gamenight.host.features import (
    duels,
    games,
    general,
    leaderboards,
    mvps,
    resets,
    results,
    rounds,
    upkeep,
)

FEATURES = combined(
    (
        games.FEATURE,
        general.FEATURE,
        upkeep.FEATURE,
        duels.FEATURE,
        rounds.FEATURE,
        results.FEATURE,
        resets.FEATURE,
        mvps.FEATURE,
        leaderboards.FEATURE,
    )
)
