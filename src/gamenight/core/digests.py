"""Short stand-ins for text. They are stored, so how they are made must never change."""

from hashlib import blake2b


def digest(words: str, size: int) -> str:
    """`size` bytes, in hex."""
    return blake2b(words.encode(), digest_size=size).hexdigest()
