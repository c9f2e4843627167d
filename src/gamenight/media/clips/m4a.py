"""M4A is a tree of boxes. Those that may hold tags are blanked where they lie, because the index
of the sound counts bytes from the start of the file."""

import struct
from collections.abc import Iterator
from random import Random

from gamenight.core.errors import Problem

# The boxes that playing needs, by the box that holds them.
_KEPT = {
    b"file": (b"ftyp", b"moov", b"mdat", b"moof", b"sidx"),
    b"moov": (b"mvhd", b"trak", b"mvex"),
    b"trak": (b"tkhd", b"edts", b"mdia"),
    b"mdia": (b"mdhd", b"hdlr", b"minf"),
}
_HANDLER_NAME = 24  # bytes into a handler box; some encoders put the track's title there


def matches(data: bytes) -> bool:
    return data[4:8] == b"ftyp"


def strip(data: bytes) -> bytes:
    file = bytearray(data)
    kinds = list(_blank(file, b"file", 0, len(file)))
    if b"mdat" not in kinds or b"hdlr" not in kinds:
        raise ValueError("no sound or no track")
    return bytes(file)


def vary(data: bytes, salt: int) -> bytes:
    return data + struct.pack(">I4s", 24, b"free") + Random(str(salt)).randbytes(16)


def _blank(file: bytearray, parent: bytes, position: int, end: int) -> Iterator[bytes]:
    """Blank what is not needed, and yield the kind of each box that is."""
    while position < end:
        kind, body, after = _box(file, position, end)
        if kind not in _KEPT[parent]:
            file[position + 4 : position + 8] = b"free"
            file[body:after] = bytes(after - body)
        else:
            yield kind
            if kind in _KEPT:
                yield from _blank(file, kind, body, after)
            elif kind == b"hdlr":
                _check_track(file[body + 8 : body + 12])
                file[body + _HANDLER_NAME : after] = bytes(after - body - _HANDLER_NAME)
        position = after


def _box(file: bytearray, position: int, end: int) -> tuple[bytes, int, int]:
    """A box's kind, and where its body begins and ends."""
    size, kind = struct.unpack_from(">I4s", file, position)
    body = position + 8
    if size == 0:  # "to the end": spelt out, so that `vary` can add a box
        size = end - position
        struct.pack_into(">I", file, position, size)
    elif size == 1:
        (size,) = struct.unpack_from(">Q", file, body)
        body += 8
    if not body <= position + size <= end:
        raise ValueError("a box is cut short")
    return kind, body, position + size


def _check_track(handler: bytearray) -> None:
    if handler != b"soun":
        raise Problem("The M4A file holds video or chapters too; save the sound alone, as MP3.")
