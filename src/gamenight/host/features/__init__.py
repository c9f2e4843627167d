"""Each subject's part in the host. Earlier features hear a message first."""

from gamenight.host.feature import combined
from gamenight.host.features import (
    automatic,
    categories,
    config,
    consent,
    corrections,
    duels,
    erasing,
    games,
    help_pages,
    leaderboards,
    mvps,
    nights,
    privacy,
    reports,
    resets,
    results,
    rooms,
    rounds,
    shop,
    stats,
    tables,
    upkeep,
)

FEATURES = combined(
    (
        games.FEATURE,
        help_pages.FEATURE,
        consent.FEATURE,
        upkeep.FEATURE,
        duels.FEATURE,
        rooms.FEATURE,
        tables.FEATURE,
        rounds.FEATURE,
        results.FEATURE,
        resets.FEATURE,
        mvps.FEATURE,
        leaderboards.FEATURE,
        automatic.FEATURE,
        nights.FEATURE,
        stats.FEATURE,
        shop.FEATURE,
        corrections.FEATURE,
        config.FEATURE,
        categories.FEATURE,
        reports.FEATURE,
        privacy.FEATURE,
        erasing.FEATURE,
    )
)
