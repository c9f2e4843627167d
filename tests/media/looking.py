"""Ways for a test to make a picture and to look at one."""

from io import BytesIO

from PIL import Image, ImageChops

from gamenight.media import draw


def opened(data):
    return Image.open(BytesIO(data))


def drawn(art, upload=None):
    return opened(draw(art, 1, upload).data).convert("RGB")


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def where(picture, colour):
    """The box around every pixel of exactly this colour, or None."""
    difference = ImageChops.difference(picture, Image.new("RGB", picture.size, colour))
    return difference.point(lambda level: 255 * bool(level)).convert("L").point(_is_zero).getbbox()


def _is_zero(level):
    return 255 * (level == 0)


def changed(one, other):
    """The box around all that differs between two pictures, or None."""
    return ImageChops.difference(one, other).getbbox()
