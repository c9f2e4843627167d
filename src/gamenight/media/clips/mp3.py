"""MP3 is a row of frames. Tags (ID3, APE, Lyrics3) lie around them, so only frames are kept."""

import re
from random import Random

_HEADER = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")  # layer III of MPEG 2.5, 2 and 1
_MPEG_1 = 3
_KILOBITS_1 = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
_KILOBITS_2 = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)
_RATES = {3: (44100, 48000, 32000, 0), 2: (22050, 24000, 16000, 0), 0: (11025, 12000, 8000, 0)}
_LONGEST_SIDE_INFO = 32
_LONGEST_GAP = 4096


def without_id3(data: bytes) -> bytes:
    """Taggers put ID3 in front of any format, and sometimes twice."""
    return data[_after_id3(data, 0) :]


def matches(data: bytes) -> bool:
    is_picture = data.startswith((b"\x89PNG", b"\xff\xd8"))
    return not is_picture and _next_frame(data, 0) is not None


def strip(data: bytes) -> bytes:
    frames = []
    position = _next_frame(data, 0)
    while position is not None:
        while size := _frame_size(data, position):
            frames.append(data[position : position + size])
            position += size
        position = _next_frame(data, _after_id3(data, position))
    # A last frame that was cut short has been filled up by the tag that follows it.
    if any(mark in frames[-1] for mark in (b"TAG", b"LYRICSBEGIN", b"ID3")):
        frames.pop()
    return b"".join(frames)


def vary(data: bytes, salt: int) -> bytes:
    """Add one silent frame, in whose spare bytes a player takes no interest."""
    no_checksum, roomy_bit_rate = data[1] | 1, data[2] & 0x0C | 0xA0
    header = bytes((0xFF, no_checksum, roomy_bit_rate, data[3]))
    frame = header + bytes(_LONGEST_SIDE_INFO) + Random(str(salt)).randbytes(16)
    return data + frame.ljust(_declared_size(header), b"\0")


def _after_id3(data: bytes, position: int) -> int:
    while data.startswith(b"ID3", position) and len(header := data[position : position + 10]) == 10:
        size = sum(
            (byte & 0x7F) << shift for byte, shift in zip(header[6:], (21, 14, 7, 0), strict=True)
        )
        has_footer = header[5] & 0x10
        position += size + (20 if has_footer else 10)
    return position


def _next_frame(data: bytes, start: int) -> int | None:
    """Where three frames in a row begin; one header alone may be chance."""
    for header in _HEADER.finditer(data, start, start + _LONGEST_GAP):
        position = header.start()
        for _ in range(3):
            size = _frame_size(data, position)
            position += size
        if size:
            return header.start()
    return None


def _frame_size(data: bytes, position: int) -> int:
    """The size of the whole frame that begins here, or 0."""
    size = _declared_size(data[position : position + 4])
    return size if position + size <= len(data) else 0


def _declared_size(header: bytes) -> int:
    if len(header) < 4 or not _HEADER.match(header):
        return 0
    version = header[1] >> 3 & 3
    kilobits = (_KILOBITS_1 if version == _MPEG_1 else _KILOBITS_2)[header[2] >> 4]
    rate = _RATES[version][header[2] >> 2 & 3]
    if not kilobits or not rate:
        return 0
    padding = header[2] >> 1 & 1
    return (144_000 if version == _MPEG_1 else 72_000) * kilobits // rate + padding
