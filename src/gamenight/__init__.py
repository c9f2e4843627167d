"""A self-hosted games bot for community chats."""
