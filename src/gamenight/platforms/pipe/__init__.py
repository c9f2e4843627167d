"""JSON Lines on standard input and output, for bridges to other chats. See docs/authors/pipe.md."""
