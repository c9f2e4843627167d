"""What the log says of a game: its id, its kind and its place, and nothing of its content."""

import logging
from typing import Any

from gamenight.core.activity import activity
from gamenight.games.quick.state import Round
from gamenight.store.games import SavedGame


def news_of(saved: SavedGame, state: Any, what: str) -> list[str]:
    """Nothing, unless it will be logged."""
    if not activity.isEnabledFor(logging.INFO):
        return []
    alias = state.setup.alias if isinstance(state, Round) else saved.kind
    return [f"community {saved.community}: game {saved.id} ({alias}) {what} in {saved.chat}."]
