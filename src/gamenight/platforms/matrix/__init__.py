"""Matrix, with matrix-nio for end-to-end encryption.

Only `encryption` and `cross_signing` need the extra `matrix`. nio's own client is not used: it
saves its position before events are handled, skips gaps, hides failures to share a key, and
does not know who has power in a room of version 12.
"""
