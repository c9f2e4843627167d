"""The browser as a chat platform: `gamenight play`. The page itself is in `static/`."""
