"""WAV is a list of chunks, of which three are sound and the rest may be tags."""

import struct
from random import Random

_SOUND = (b"fmt ", b"fact", b"data")


def matches(data: bytes) -> bool:
    return data.startswith(b"RIFF") and data[8:12] == b"WAVE"


def strip(data: bytes) -> bytes:
    chunks: dict[bytes, bytes] = {}
    position = 12
    while b"data" not in chunks:
        kind, size = struct.unpack_from("<4sI", data, position)
        # A recorder that writes as it goes leaves the size too large, so take what is there.
        chunks[kind] = data[position + 8 : position + 8 + size]
        position += 8 + size + size % 2
    if len(chunks.get(b"fmt ", b"")) < 16 or not chunks[b"data"]:
        raise ValueError("no format or no sound")
    return _file(b"".join(_chunk(kind, chunks[kind]) for kind in _SOUND if kind in chunks))


def vary(data: bytes, salt: int) -> bytes:
    return _file(data[12:] + _chunk(b"JUNK", Random(str(salt)).randbytes(16)))


def _file(chunks: bytes) -> bytes:
    return _chunk(b"RIFF", b"WAVE" + chunks)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack("<4sI", kind, len(body)) + body + bytes(len(body) % 2)
