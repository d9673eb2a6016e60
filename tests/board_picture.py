"""Makes the README's animation: a game on lesson 1's first board, clicked in Chromium."""

import io
import subprocess
import tempfile
from pathlib import Path

from conftest import CHROMIUM_FLAGS, CHROMIUM_NAMES, on_path
from PIL import Image
from playwright.sync_api import sync_playwright
from support import REPO, all_live, wait_for


def frames(tab):
    board = tab.locator(".invariants-board").first
    moves, picture = board.locator('[aria-roledescription="board"] button'), board.locator("img")
    yield board.screenshot()
    while moves.count():
        before = picture.get_attribute("src")
        move = moves.last
        move.hover()
        yield board.screenshot()
        move.click()
        wait_for(lambda before=before: picture.get_attribute("src") != before, "the reply", 60)
        tab.mouse.move(0, 0)
        yield board.screenshot()


def main(site):
    export = ["go", "run", "./cmd/invariants", "export", "site", site, "--lessons", "1"]
    subprocess.run(export, cwd=REPO, check=True)
    with sync_playwright() as p:
        browser = p.chromium.launch(executable_path=on_path(CHROMIUM_NAMES), args=CHROMIUM_FLAGS)
        tab = browser.new_page(viewport={"width": 440, "height": 800})
        tab.goto((site / "01-nim-xor.html").as_uri())
        all_live(tab)
        shots = [Image.open(io.BytesIO(shot)) for shot in frames(tab)]
    pages = [Image.new("RGB", [max(shot.size[i] for shot in shots) for i in (0, 1)], "white") for _ in shots]
    for page, shot in zip(pages, shots):
        page.paste(shot)
    pages[0].save(
        REPO / "docs/figures/playing.gif", append_images=pages[1:], save_all=True, duration=1500, loop=0
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch) / "site")
