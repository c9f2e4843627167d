import cmath

import pytest

from gamenight.core.art import Tune
from gamenight.media import DrawingFailed, draw
from gamenight.media.tunes import RATE, samples


def strength(sound, frequency):
    turn = -1j * cmath.tau * frequency / RATE
    return abs(sum(level * cmath.exp(turn * index) for index, level in enumerate(sound)))


def test_notes_sound_at_their_pitch_and_time():
    sound = samples(Tune("A4:1 | F#5:0.5 R:1.5 Bb3:2/2", 60), 1)

    def at(second):
        return sound[int(second * RATE) :][: RATE // 5]

    for second, frequency in ((0.3, 440), (1.2, 739.99), (3.3, 233.08)):
        others = (frequency * 2 ** (semitones / 12) for semitones in (-12, -1, 1, 12))
        loudest_other = max(strength(at(second), other) for other in others)
        assert strength(at(second), frequency) > 2 * loudest_other
    assert not any(at(2.2))


def test_the_mp3_lasts_as_long_as_the_tune():
    data = draw(Tune("C4:1 D4:1 E4:2 " * 2, 120), 1).data
    assert data.startswith(b"\xff\xf3")
    assert len(data) * 8 / 64_000 == pytest.approx(4.5, abs=0.2)  # with silence at each end


@pytest.mark.parametrize("beats", ["1/16", "1/8", "1/4"])
def test_quick_notes_are_loud_without_clipping(beats):
    notes = " ".join(f"{letter}{octave}:{beats} " * 3 for letter in "CEA" for octave in (2, 4, 7))
    assert 12_000 < max(map(abs, samples(Tune(notes, 100), 1))) < 32_000


@pytest.mark.parametrize(
    ("notes", "tempo"),
    [("", 90), ("|", 90), ("H4:1", 90), ("C4", 90), ("C4:0", 90), ("C4:1", 0), ("C4:9999", 90)],
)
def test_a_wrong_tune_fails(notes, tempo):
    with pytest.raises(DrawingFailed):
        draw(Tune(notes, tempo), 1)
