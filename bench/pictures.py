"""CPU time to draw each kind of picture, against the target of 50 ms.

    python bench/pictures.py

A picture's figure is the median of several draws with different salts. Laid-out text, emoji
and notes are forgotten before each, as in a round with new words; fonts stay loaded.
Each kind reports its typical picture and its slowest one. Exits 1 if any picture is too slow.
"""

import statistics
import sys
import time
from io import BytesIO

from PIL import Image, ImageChops

from gamenight.core import art
from gamenight.media import canvas, draw, text, tunes
from gamenight.media.uploads import clean_picture

TARGET_MS = 50
REPEATS = 9

NAMES = (
    *("Zoë Müller", "Жанна", "小明 さくら", "محمد علي", "שרה כהן", "प्रिया शर्मा", "สมชาย"),
    *("🎉🦊🇧🇷", "Αλέξανδρος", "Wolfgang" * 25),
)
CLUES = (
    "Born in Jamaica in 1986",
    "Won the 100 m and the 200 m at three Olympic Games in a row",
    "Known for a pose like lightning",
)
MELODY = "E4:1 E4:1 F4:1 G4:1 G4:1 F4:1 E4:1 D4:1 C4:1 C4:1 D4:1 E4:1 E4:1.5 D4:0.5 D4:2 "


def board(players: int) -> art.Board:
    rows = tuple(
        art.BoardRow(rank, name, 50 - rank, title="Quiz Wizard" * (rank % 3 == 1), mvp=rank == 1)
        for rank, name in enumerate(NAMES[:players], 1)
    )
    caller = art.BoardRow(23, "Sam", 1, is_caller=True)
    period, unit = "4 to 10 January 2027", ("win", "wins")
    return art.Board("Weekly leaderboard", period, unit, rows, 1, 3, caller, "Resets on Monday")


def upload(size: tuple[int, int], *, cut_out: bool, page: str = "") -> bytes:
    shade = Image.radial_gradient("L").resize(size)
    grain = ImageChops.blend(shade, Image.effect_noise(size, 30), 0.1)
    picture = Image.merge("RGB", (grain, Image.linear_gradient("L").resize(size), shade))
    if cut_out:
        picture.putalpha(shade.point(lambda level: 255 * (level < 170)))
    if page:
        picture = Image.alpha_composite(Image.new("RGBA", size, page), picture)
    file = BytesIO()
    picture.save(file, "PNG")
    return clean_picture(file.getvalue())


def milliseconds(description: art.Art, stored: bytes | None = None) -> float:
    times = []
    for salt in range(REPEATS):
        text._laid_out.cache_clear()
        canvas._emoji.cache_clear()
        tunes._note.cache_clear()
        start = time.process_time()
        draw(description, salt, stored)
        times.append((time.process_time() - start) * 1000)
    return statistics.median(times)


def main() -> int:
    pins = {"FR": (48.9, 2.3), "CA": (43.6, -79.4), "CL": (-27.1, -109.3), "VA": (41.9, 12.5)}
    cut_outs = [upload((side, side), cut_out=True) for side in (256, 475, 1024)]
    on_white = upload((800, 800), cut_out=True, page="white")
    kinds = {
        "flag": [(art.Flag(code),) for code in ("IT", "BR", "US", "MX", "KZ")],
        "outline": [(art.Outline(code),) for code in ("IT", "EG", "ID", "RU", "CA")],
        "pin": [(art.Outline(code, pin),) for code, pin in pins.items()],
        "logo": [(art.Logo(slug),) for slug in ("nike", "spotify", "starbucks")],
        "clue card": [(art.ClueCard("Who is this?", CLUES, emoji),) for emoji in ("", "🏃⚡🥇")],
        "sentence": [(art.Sentence("The quiet otter carried seven lanterns over the bridge."),)],
        "memory grid": [(art.Grid(tuple("🍎🚗🐶⭐🎈🌵⚽🔑🐟")),)],
        "leaderboard": [(board(players),) for players in (0, 3, 10)],
        "photo": [(art.Upload(""), upload((1024, 768), cut_out=False))],
        "cut-out": [(art.Upload(""), stored) for stored in cut_outs],
        "silhouette": [(art.Upload("", silhouette=True), each) for each in (*cut_outs, on_white)],
    }
    print(f"{'CPU ms':<14}{'typical':>8}{'slowest':>9}")
    slowest = 0.0
    for kind, cases in kinds.items():
        times = [milliseconds(*case) for case in cases]
        slowest = max(slowest, *times)
        print(f"{kind:<14}{statistics.median(times):>8.0f}{max(times):>9.0f}")
    print(f"{'16 s tune':<14}{milliseconds(art.Tune(MELODY * 2, 120)):>8.0f}  (no target)")
    return int(slowest >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
