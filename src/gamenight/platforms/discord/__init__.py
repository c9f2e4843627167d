"""Discord, through discord.py. A community is a server, and a dice room is a private thread."""
