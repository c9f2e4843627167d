"""The settings that a community's admins have changed from the chat, as JSON."""

from gamenight.store.database import Section


class ChatSettings(Section):
    def get(self, community: str) -> str | None:
        row = self._db.one(
            "SELECT settings FROM chat_settings WHERE platform = ? AND community = ?",
            (self._platform, community),
        )
        return row[0] if row else None

    def set(self, community: str, settings: str) -> None:
        self._db.run(
            "INSERT INTO chat_settings (platform, community, settings) VALUES (?, ?, ?)"
            " ON CONFLICT (platform, community) DO UPDATE SET settings = excluded.settings",
            (self._platform, community, settings),
        )
