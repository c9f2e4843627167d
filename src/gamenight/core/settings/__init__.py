"""The settings: what they are, and how they are checked."""

from gamenight.core.settings.checking import Configuration
from gamenight.core.settings.keys import CommunitySettings, GameSettings, Settings

__all__ = ["CommunitySettings", "Configuration", "GameSettings", "Settings"]
