"""Ogg Vorbis and Opus keep their tags in the stream's second packet, which is written anew."""

import struct
import zlib
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from gamenight.core.errors import Problem

_HEADER = struct.Struct("<5sBqIIIB")  # signature, flags, time, stream, number, checksum, segments
_SIGNATURE = b"OggS\0"
_FULL = 255  # a segment of this size does not end its packet
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))

# By the start of the first packet: the number of header packets, and a list of no tags.
_CODECS = {
    b"\x01vorbis": (3, b"\x03vorbis" + bytes(8) + b"\x01"),
    b"OpusHea": (2, b"OpusTags" + bytes(8)),
}


class _Page(NamedTuple):
    flags: int
    time: int
    stream: int
    segments: bytes  # the size of each
    body: bytes


def matches(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def strip(data: bytes) -> bytes:
    pages = list(_pages(data))
    codec = _CODECS.get(pages[0].body[:7])
    if codec is None or len({page.stream for page in pages}) > 1:
        raise Problem("The Ogg file is not a single Vorbis or Opus track; save it as MP3.")
    count, no_tags = codec
    packets = [bytearray()]
    while len(packets) <= count:
        _unpack(pages.pop(0), packets)
    if packets[count:] != [b""] or not pages:
        raise ValueError("the sound does not begin on a page of its own")
    first, _, *others = map(bytes, packets[:count])
    headers = [_page_of(first, flags=2), *(_page_of(each) for each in (no_tags, *others))]
    return _file(headers + pages, stream=1)


def vary(data: bytes, salt: int) -> bytes:
    """A stream's number is meant to be random, and stands on every page."""
    return _file(list(_pages(data)), stream=Random(str(salt)).getrandbits(31))


def _pages(data: bytes) -> Iterator[_Page]:
    position = 0
    while data.startswith(_SIGNATURE, position):
        _, flags, time, stream, _, _, count = _HEADER.unpack_from(data, position)
        start = position + _HEADER.size + count
        segments = data[start - count : start]
        position = start + sum(segments)
        if position > len(data):
            raise ValueError("a page is cut short")
        yield _Page(flags, time, stream, segments, data[start:position])


def _unpack(page: _Page, packets: list[bytearray]) -> None:
    position = 0
    for size in page.segments:
        packets[-1] += page.body[position : position + size]
        position += size
        if size < _FULL:
            packets.append(bytearray())


def _page_of(packet: bytes, flags: int = 0) -> _Page:
    whole, rest = divmod(len(packet), _FULL)
    return _Page(flags, 0, 0, bytes([_FULL] * whole + [rest]), packet)


def _file(pages: list[_Page], stream: int) -> bytes:
    parts = []
    for number, page in enumerate(pages):
        fields = (_SIGNATURE, page.flags, page.time, stream, number)
        count, rest = len(page.segments), page.segments + page.body
        checksum = _checksum(_HEADER.pack(*fields, 0, count) + rest)
        parts += [_HEADER.pack(*fields, checksum, count), rest]
    return b"".join(parts)


def _checksum(page: bytes) -> int:
    """Ogg's CRC is zlib's with every bit mirrored, and without its inversions."""
    mirrored = zlib.crc32(page.translate(_MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int(f"{mirrored:032b}"[::-1], 2)
