"""What the bot says at a craps table."""
