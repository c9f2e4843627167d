"""Pieces of settings that many tests share."""

NO_COUNTDOWN = "[randomGames]\ncountdownSeconds = 0\n"
