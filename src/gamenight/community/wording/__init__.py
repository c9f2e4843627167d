"""What the bot says about scores, resets, automatic games and game nights."""
