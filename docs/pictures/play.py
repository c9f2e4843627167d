"""Takes play.png from the real page: `./dev python -m docs.pictures.play`. It needs Chromium."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

from tests.platforms.web.process import Play, launch_chromium

SCALE = 2
HEIGHT = 820
GAP = 20 * SCALE


def join(browser: Browser, link: str, name: str, width: int, scheme: str) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": HEIGHT}, device_scale_factor=SCALE, color_scheme=scheme
    )
    page.goto(link)
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Join").click()
    return page


def say(page: Page, words: str, *, until: str = "") -> None:
    page.get_by_role("combobox").fill(words)
    page.get_by_role("button", name="Send").click()
    page.locator("#posts").get_by_text(until or words).last.wait_for()


def open_chat(page: Page, name: str) -> None:
    page.get_by_role("navigation").get_by_role("button", name=name).click()


def start_a_flag_round(page: Page) -> None:
    """An outline may show a border that is disputed."""
    prompts = page.locator(".post:has(.picture)")
    for number in range(20):
        say(page, "!game country", until="Guess The Country")
        if "flag" in prompts.nth(number).inner_text():
            return
        say(page, "!game stop", until="was stopped")


def play_a_little(alice: Page, bob: Page, cy: Page) -> None:
    say(bob, "!dice @Bob @Alice", until="private room")
    for page in (alice, bob):
        open_chat(page, "table 1")
    say(bob, "!pass 30", until="bets 30")
    say(alice, "!fade 20", until="bets 20")
    say(bob, "!roll", until="Rolled")
    open_chat(alice, "Lobby")
    say(cy, "!rps @Alice", until="challenges")
    start_a_flag_round(cy)
    alice.locator("img.picture").last.evaluate("picture => picture.decode()")
    say(cy, "ooh, I know this one")
    alice.wait_for_timeout(4000)  # so that the clock is seen to run


def side_by_side(*pages: Page) -> Image.Image:
    shots = [Image.open(BytesIO(page.screenshot())) for page in pages]
    sheet = Image.new("RGBA", (sum(shot.width + GAP for shot in shots) - GAP, HEIGHT * SCALE))
    left = 0
    for shot in shots:
        box, radius = (0, 0, shot.width - 1, shot.height - 1), 14 * SCALE
        ImageDraw.Draw(shot).rounded_rectangle(box, radius, outline="#8884a3", width=SCALE)
        corners = Image.new("L", shot.size)
        ImageDraw.Draw(corners).rounded_rectangle(box, radius, fill=255)
        sheet.paste(shot, (left, 0), corners)
        left += shot.width + GAP
    return sheet


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Play(folder, "--host", "127.0.0.1") as play,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        alice = join(browser, play.admin_link, "Alice", 1060, "light")
        bob = join(browser, play.friends_link, "Bob", 375, "dark")
        cy = join(browser, play.friends_link, "Cy", 375, "dark")
        play_a_little(alice, bob, cy)
        side_by_side(alice, bob).save(Path(__file__).with_name("play.png"), optimize=True)
        play.process.terminate()
        play.process.wait()


if __name__ == "__main__":
    main()
