"""Pictures and tunes, from a description to bytes."""
