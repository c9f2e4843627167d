"""The files in clips/ are a short 440 Hz tone, encoded by FFmpeg with the title Greensleeves."""

import struct
import wave
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamenight.core.art import Tune, Upload
from gamenight.core.errors import Problem
from gamenight.media import draw
from gamenight.media.uploads import MOST_CLIP_BYTES, clean_clip

TITLE = b"Greensleeves"
KINDS = {
    "mp3": ("round.mp3", "audio/mpeg"),
    "ogg": ("round.ogg", "audio/ogg"),
    "opus": ("round.ogg", "audio/ogg"),
    "wav": ("round.wav", "audio/wav"),
    "m4a": ("round.m4a", "audio/mp4"),
}


def clip(name):
    return (Path(__file__).parent / "clips" / name).read_bytes()


def sent(data, salt=1):
    return draw(Upload("digest"), salt, clean_clip(data))


def id3(body):
    return b"ID3\4\0\0" + bytes((0, 0, len(body) >> 7, len(body) & 127)) + body


@pytest.mark.parametrize("kind", KINDS)
def test_a_clip_is_sent_without_its_tags(kind):
    data = clip(f"tagged.{kind}")
    file = sent(data)
    assert TITLE in data
    assert TITLE not in file.data
    assert (file.name, file.media_type) == KINDS[kind]
    assert file == sent(data) != sent(data, salt=2)
    assert clean_clip(clean_clip(data)) == clean_clip(data)


def test_mp3_frames_are_kept_whatever_lies_around_them():
    sound = draw(Tune("C4:1", 120), 1).data
    cover_that_looks_like_sound = id3(TITLE + sound[:3000])
    ape, id3v1 = b"APETAGEX" + TITLE, (b"TAG" + TITLE).ljust(128, b"\0")
    data = id3(TITLE) + cover_that_looks_like_sound + bytes(50) + sound + id3(TITLE) + sound
    assert clean_clip(data + ape + id3v1) == sound + sound


def test_a_tag_cannot_hide_in_a_frame_that_was_cut_short():
    sound = draw(Tune("C4:1", 120), 1).data
    assert TITLE not in clean_clip(sound[:-60] + (b"TAG" + TITLE).ljust(128, b"\0"))


def test_a_wav_keeps_its_sound():
    def sound(data):
        with wave.open(BytesIO(data)) as file:
            return file.getparams(), file.readframes(10**6)

    assert sound(sent(clip("tagged.wav")).data) == sound(clip("tagged.wav"))


def test_an_m4a_keeps_its_sound_and_its_index_in_place():
    data = clip("tagged.m4a")
    for kind in (b"mdat", b"stbl"):
        start = data.index(kind) - 4
        end = start + int.from_bytes(data[start : start + 4])
        assert sent(data).data[start:end] == data[start:end]


@pytest.mark.parametrize("kind", ["ogg", "opus"])
def test_ogg_pages_keep_their_sound_and_are_numbered_and_summed(kind):
    def checksum(page):
        total = 0
        for byte in page:
            total ^= byte << 24
            for _ in range(8):
                total = total << 1 ^ (0x104C11DB7 if total >> 31 else 0)
        return total

    data = clip(f"tagged.{kind}")
    pages = [b"OggS" + rest for rest in sent(data).data.split(b"OggS")[1:]]
    for number, page in enumerate(pages):
        expected = (number, checksum(page[:22] + bytes(4) + page[26:]))
        assert struct.unpack_from("<II", page, 18) == expected
    assert data.endswith(pages[-1][26:])


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "empty"),
        (b"hello" * 99, "not a readable clip; save it as MP3"),
        (id3(TITLE), "not a readable clip"),
        (b"fLaC" + bytes(99), "FLAC"),
        (id3(TITLE) + b"\xff\xf1" + bytes(99), "AAC"),
        (clip("video.mp4"), "video"),
        (clip("tagged.opus") + clip("tagged.ogg"), "single Vorbis or Opus"),
        (clip("tagged.ogg")[:500], "Ogg clip is damaged"),
        (clip("tagged.m4a")[:500], "M4A clip is damaged"),
        (clip("tagged.wav")[:30], "WAV clip is damaged"),
        (bytes(MOST_CLIP_BYTES + 1), "8 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(data, complaint):
    with pytest.raises(Problem, match=complaint):
        clean_clip(data)


@given(
    st.sampled_from(list(KINDS)), st.integers(0, 4000), st.integers(0, 400), st.binary(max_size=8)
)
def test_a_damaged_clip_is_refused_or_can_be_sent(kind, start, lost, noise):
    data = clip(f"tagged.{kind}")
    with suppress(Problem):
        assert sent(data[:start] + noise + data[start + lost :]).name == KINDS[kind][0]
