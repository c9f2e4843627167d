import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageDraw, PngImagePlugin

from gamenight.core.art import Upload
from gamenight.core.errors import Problem
from gamenight.media import DrawingFailed, draw
from gamenight.media.uploads import MOST_PICTURE_BYTES, clean_picture
from tests.media.looking import changed, drawn, opened, saved, where

SILHOUETTE = Upload("digest", silhouette=True)


def photograph(size=(60, 40)):
    shades = (Image.linear_gradient("L"), Image.radial_gradient("L"), Image.new("L", (256, 256)))
    return Image.merge("RGB", shades).resize(size)


def creature(page, body="yellow", eye="white"):
    picture = Image.new("RGBA", (120, 120), page)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((20, 30, 100, 90), body)
    pen.ellipse((40, 45, 60, 65), eye)
    return picture


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    small = saved(photograph())
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *(("PNG", mode) for mode in ("RGB", "RGBA", "P", "L", "LA")),
        *(("JPEG", mode) for mode in ("RGB", "CMYK", "L")),
        ("WEBP", "RGB"),
        ("GIF", "P"),
        ("BMP", "RGB"),
    ],
)
def test_pictures_come_as_people_save_them(kind, mode):
    grey = Image.new("RGB", (60, 40), (102, 102, 102)).convert(mode)
    clean = opened(clean_picture(saved(grey, kind)))
    assert clean.format in ("PNG", "JPEG")
    assert clean.size == (60, 40)
    assert clean.getpixel((5, 5)) == pytest.approx((102, 102, 102), abs=3)


def test_sixteen_bit_grey_stays_grey():
    clean = opened(clean_picture(saved(Image.new("I;16", (8, 8), 100 * 257))))
    assert clean.getpixel((0, 0)) == pytest.approx((100, 100, 100), abs=1)


def test_a_phone_photograph_is_turned_upright_and_scaled():
    picture, exif = Image.new("RGB", (3000, 1500), "blue"), Image.Exif()
    picture.paste("white", (0, 0, 1000, 1500))
    exif[ExifTags.Base.Orientation] = 6
    clean = opened(clean_picture(saved(picture, "JPEG", exif=exif)))
    assert clean.size == (512, 1024)
    assert clean.getpixel((256, 100)) == pytest.approx((255, 255, 255), abs=3)
    assert not clean.getexif()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_no_metadata_is_kept(kind):
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.ImageDescription] = "pikachu"
    notes.add_text("Title", "pikachu")
    tags = {"exif": exif, "pnginfo": notes, "comment": "pikachu", "xmp": b"pikachu"}
    data = saved(photograph(), kind, icc_profile=b"pikachu", **tags)
    clean = clean_picture(data + b"pikachu")
    assert b"pikachu" in data
    assert b"pikachu" not in clean
    assert all(key.startswith("jfif") for key in opened(clean).info)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_transparency_is_kept(kind):
    clean = opened(clean_picture(saved(creature((0, 0, 0, 0)), kind)))
    assert (clean.getpixel((0, 0))[3], clean.getpixel((80, 60))[3]) == (0, 255)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "empty"),
        (b"hello", "not a readable picture; save it as PNG"),
        (saved(photograph(), "TIFF"), "TIFF"),
        (b'<?xml version="1.0"?><svg/>', "SVG"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (saved(photograph())[:-200], "damaged"),
        (png_claiming(8000, 8000), "million pixels"),
        (png_claiming(10_000, 10_000), "million pixels"),
        (png_claiming(90_000, 90_000), "million pixels"),
        (bytes(MOST_PICTURE_BYTES + 1), "25 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(data, complaint):
    with pytest.raises(Problem, match=complaint):
        clean_picture(data)


@pytest.mark.parametrize("page", [(0, 0, 0, 0), "white"])
def test_a_silhouette_shows_the_shape_and_nothing_inside_it(page):
    one, other = (
        drawn(SILHOUETTE, clean_picture(saved(each)))
        for each in (creature(page), creature(page, body="red", eye=(0, 0, 0, 128)))
    )
    assert not changed(one, other)
    assert one.getpixel((320, 260)) == one.getpixel((0, 0)) != one.getpixel((70, 70))


def test_the_same_upload_is_shown_in_full_afterwards():
    assert where(drawn(Upload("digest"), saved(creature((0, 0, 0, 0)))), "yellow")


@pytest.mark.parametrize(
    "picture", [photograph(), Image.new("RGB", (9, 9)), Image.new("RGBA", (9, 9))]
)
def test_a_picture_without_a_figure_has_no_silhouette(picture):
    with pytest.raises(DrawingFailed):
        draw(SILHOUETTE, 1, saved(picture))


@pytest.mark.parametrize("size", [(60, 40), (2, 900)])
def test_the_salt_survives_jpeg(size):
    stored = clean_picture(saved(photograph(size)))
    assert len({draw(Upload("digest"), salt, stored).data for salt in range(40)}) == 40
