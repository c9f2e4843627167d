import pytest

from gamenight.media import assets, letters, text


def numbers(words):
    return [glyph.number for glyph in text.line(words, 20).glyphs]


def test_every_font_is_where_we_look_for_it():
    assert len(assets.font_files()) > 20
    assert all(path.is_file() for path in assets.font_files())


@pytest.mark.parametrize(
    "name", ["Zoë Nguyễn", "Жанна", "Νίκος", "小明さくら민준", "محمد", "שרה", "प्रिया", "น้ำผึ้ง"]
)
def test_each_script_is_drawn_whole(name):
    assert "".join(letter.text for letter in letters.split(name)) == name
    assert 0 not in numbers(name)  # the box that stands for a missing glyph


def test_arabic_letters_join():
    assert not set(numbers("ههه")) & set(numbers("ه"))


def test_a_devanagari_vowel_goes_before_its_consonant():
    assert numbers("कि")[1:] == numbers("क")


@pytest.mark.parametrize(
    ("name", "left_to_right"),
    [
        ("Bob שרה", ["Bob", "שרה"]),
        ("שרה Bob", ["Bob", "שרה"]),
        ("שרה 3.5 כהן", ["כהן", "3.5", "שרה"]),
        ("Bob שרה כהן!", ["Bob", "כהן", "שרה", "!"]),
        ("\u202eBob 小", ["Bob", "小"]),
    ],
)
def test_mixed_directions_read_in_order(name, left_to_right):
    runs = letters.runs(letters.split(name))
    assert [run.text.strip() for run in runs if run.text.strip()] == left_to_right


@pytest.mark.parametrize("symbol", ["🎉", "❤️", "❤", "👍🏽", "🇧🇷", "1️⃣", "👩‍🚀", "🏳️‍🌈"])
def test_an_emoji_is_one_picture(symbol):
    line = text.line(symbol, 20)
    assert (len(line.emoji), line.glyphs) == (1, ())


def test_fancy_letters_become_plain_ones():
    assert numbers("𝓩𝓸𝓮") == numbers("Zoe")


def test_a_cut_line_fits_ends_in_an_ellipsis_and_splits_no_flag():
    line = text.cut("🇧🇷" * 50, 20, 150)
    assert 120 < line.width <= 150
    assert {symbol for _, symbol in line.emoji} == {"🇧🇷"}
    assert [glyph.number for glyph in line.glyphs] == numbers("…")


def test_a_line_shrinks_before_it_is_cut():
    line = text.cut("Maximilian", 30, 130, least=20)
    assert 20 < line.size < 30
    assert [glyph.number for glyph in line.glyphs] == numbers("Maximilian")


def test_wrapping_loses_no_letter():
    words = "one two three " * 5 + "x" * 60
    lines = text.wrap(words, 20, 200)
    assert max(line.width for line in lines) <= 200
    [space] = set(numbers("x x")) - set(numbers("x"))
    drawn = [glyph.number for line in lines for glyph in line.glyphs if glyph.number != space]
    assert drawn == numbers(words.replace(" ", ""))
