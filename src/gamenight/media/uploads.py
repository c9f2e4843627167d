"""Checks the operator's pictures and clips, and strips whatever could give an answer away."""

import struct
import warnings
from io import BytesIO
from typing import TYPE_CHECKING

from gamenight.core.errors import Problem
from gamenight.media import clips

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 1024
LONGEST_CUT_OUT_SIDE = 600  # it is never drawn larger, and is slow to decode
MOST_PIXELS = 51_000_000  # a phone's 50-megapixel photograph passes
MOST_PICTURE_BYTES = 25_000_000
MOST_CLIP_BYTES = 8_000_000  # under the smallest upload limit of the platforms

_PICTURE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_SAVE_PICTURE = "save it as PNG, JPEG, WebP, GIF or BMP."
_SAVE_CLIP = "save it as MP3, Ogg, WAV or M4A."

# What people may try, by a mark in the first bytes, so that a refusal can name it.
_OTHER_PICTURES = {
    b"ftyphei": "HEIC",
    b"ftypavi": "AVIF",
    b"ftypmif1": "HEIF",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"%PDF": "PDF",
    b"8BPS": "Photoshop",
    b"<html": "HTML",
    b"<svg": "SVG",
}
_OTHER_CLIPS = {
    b"fLaC": "FLAC",
    b"FORM": "AIFF",
    b"MThd": "MIDI",
    b"#!AMR": "AMR",
    b"caff": "CAF",
    b"\x1aE\xdf\xa3": "WebM or Matroska",
    b"0&\xb2u": "WMA",
    b"\xff\xf1": "raw AAC",
    b"\xff\xf9": "raw AAC",
}


def clean_picture(data: bytes) -> bytes:
    """The picture upright, at most 1024 pixels a side and without metadata, as PNG or JPEG.

    Transparency is kept, at 600 pixels a side at most. Of an animation, the first frame is.
    """
    from PIL import Image, UnidentifiedImageError

    _check_size(data, "picture", MOST_PICTURE_BYTES, "save a smaller copy.")
    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes and EXIF; we judge those here
            picture = Image.open(BytesIO(data), formats=_PICTURE_FORMATS)
            if picture.width * picture.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return _encoded(_upright_and_small(picture))
    except Image.DecompressionBombError:
        limit = MOST_PIXELS // 1_000_000
        raise Problem(
            f"The picture has over {limit} million pixels; save a smaller copy."
        ) from None
    except UnidentifiedImageError:
        name = next((name for mark, name in _OTHER_PICTURES.items() if mark in data[:400]), None)
        cause = f"{name} files cannot be used" if name else "The file is not a readable picture"
        raise Problem(f"{cause}; {_SAVE_PICTURE}") from None
    except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
        raise Problem("The picture is damaged or cut short; save or download it again.") from error


def clean_clip(data: bytes) -> bytes:
    """The same sound, in the same format, without its tags and cover art."""
    _check_size(data, "clip", MOST_CLIP_BYTES, "trim it to about 30 seconds, or save it as MP3.")
    data = clips.without_id3(data)
    clip = clips.format_of(data)
    if clip is None:
        name = next((name for mark, name in _OTHER_CLIPS.items() if data.startswith(mark)), None)
        cause = f"{name} clips cannot be used" if name else "The file is not a readable clip"
        raise Problem(f"{cause}; {_SAVE_CLIP}")
    try:
        return clip.strip(data)
    except (ValueError, IndexError, struct.error) as error:
        raise Problem(
            f"The {clip.name} clip is damaged or cut short; export it again from an audio editor."
        ) from error


def _check_size(data: bytes, kind: str, most: int, remedy: str) -> None:
    if not data:
        raise Problem(f"The {kind} is an empty file; save or download it again.")
    if len(data) > most:
        raise Problem(f"The {kind} is larger than {most // 1_000_000} MB; {remedy}")


def _upright_and_small(picture: "Image") -> "Image":
    from PIL import ImageOps

    picture.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))  # a JPEG is then decoded at a fraction
    if picture.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        picture = picture.point(lambda level: level / 257)
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    ImageOps.exif_transpose(picture, in_place=True)
    picture.info.clear()
    if picture.mode == "RGB" or picture.getchannel("A").getextrema() == (255, 255):
        return picture.convert("RGB")
    picture.thumbnail((LONGEST_CUT_OUT_SIDE, LONGEST_CUT_OUT_SIDE))
    return picture


def _encoded(picture: "Image") -> bytes:
    file = BytesIO()
    if picture.mode == "RGBA" or picture.getcolors(256):
        picture.save(file, "PNG")
    else:
        picture.save(file, "JPEG", quality=90)
    return file.getvalue()
