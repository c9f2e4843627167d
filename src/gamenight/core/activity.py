"""The log of what goes as it should: starts, connections and games. It can be off by itself."""

import logging

activity = logging.getLogger("gamenight.activity")
