"""Automatic games, rewards and leaderboards, as pure rules."""
