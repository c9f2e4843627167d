"""Each subject's part in the host. Earlier features hear a message first."""

from gamenight.host.feature import combined
from gamenight.host.features import duels, games, general, results, rounds, upkeep

FEATURES = combined(
    (
        games.FEATURE,
        general.FEATURE,
        upkeep.FEATURE,
        duels.FEATURE,
        rounds.FEATURE,
        results.FEATURE,
    )
)
