"""What a reader does with a board or a proof, wherever it is: the mouse goes to what is drawn."""

import io
import re

import nbformat
from lab_page import run
from PIL import Image, ImageChops
from support import PHONE, wait_for

BOARD = '[aria-roledescription="board"]'
SCREENS = [PHONE, {"width": 1024, "height": 768}, {"width": 1280, "height": 720}]
SCREENS += [{"width": 1920, "height": 1080}]
COUNTER = (0x1D, 0x5A, 0x9E)  # plots.Blue

# Names a board's faults: a picture out of shape, or a target that is covered or off its place in it.
MISPLACED = """async board => {
  const image = board.querySelector("img"), faults = [];
  await image.decode();
  const {width, height} = image.getBoundingClientRect();
  if (!width || Math.abs(height - width * image.naturalHeight / image.naturalWidth) > 1) faults.push("shape");
  for (const target of board.querySelectorAll("img ~ button")) {
    target.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
    const picture = image.getBoundingClientRect(), share = side => parseFloat(target.style[side]) / 100;
    const lands = at => target === document.elementFromPoint(
      picture.x + width * (share("left") + at * share("width")),
      picture.y + height * (share("top") + at * share("height")));
    if (![0.25, 0.5, 0.75].every(lands)) faults.push(target.ariaLabel);
  }
  return faults;
}"""
FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def resize(tab, screen):
    tab.set_viewport_size(screen)
    tab.evaluate(FRAMES)


def board_cells(lesson):
    """Return the indexes of a lesson's cells that have stored a board."""
    cells = nbformat.read(lesson, 4).cells
    return [i for i, cell in enumerate(cells) if "a worked example" in str(cell.get("outputs"))]


def click_last_heap(tab, place):
    """Find the first counter of the lowest heap on the screen, by its colour, and click it."""
    picture = place.locator(f"{BOARD} img")
    picture.scroll_into_view_if_needed()
    box = picture.bounding_box()
    screen = Image.open(io.BytesIO(tab.screenshot(clip=box))).convert("RGB")
    unlike = ImageChops.difference(screen, Image.new("RGB", screen.size, COUNTER)).convert("L")
    blue = unlike.point(lambda level: 255 * (level < 12))  # the mouse may be shading it
    x = blue.getbbox()[0] + 2
    y = blue.crop((x, 0, x + 1, screen.height)).getbbox()[3] - 2
    tab.mouse.click(box["x"] + x, box["y"] + y)


def retype(tab, box, text):
    """Replace the text in a box, and do not press Enter."""
    box.click()
    tab.keyboard.press("ControlOrMeta+a")
    tab.keyboard.type(text)


def check_notebook(tab, lesson):
    """Run each board of a lesson that is open as a notebook, and look at it on every screen."""
    size = tab.viewport_size
    for files in tab.locator(".jp-SideBar.jp-mod-left .lm-mod-current").all():
        files.click()  # which hides them, as a phone has no room
    for index in board_cells(lesson):
        cell = tab.locator(f'.jp-Cell[data-windowed-list-index="{index}"]:visible')
        cell.evaluate("cell => cell.scrollIntoView()")
        run(tab, cell)
        for screen in SCREENS:
            resize(tab, screen)
            cell.evaluate("cell => cell.scrollIntoView()")
            faults = cell.locator(BOARD).evaluate(MISPLACED)
            assert not faults, (faults, lesson.name, index, screen)
        resize(tab, size)


def check_proofs(tab):
    """Type a proof in the first lines that wait for one, after each way that a reader has of opening them."""
    for times, key in (2, None), (1, None), (1, "Enter"):
        line = tab.locator(".jp-RenderedMarkdown:visible em").get_by_text("Your proof goes here.").first
        line.click(click_count=times)
        if key:
            tab.keyboard.press(key)
        proof = f"If the sum is odd, add {times} {key}."
        tab.keyboard.type(proof)
        tab.keyboard.press("Control+Enter")
        written = tab.locator(".jp-RenderedMarkdown p").filter(has_text=proof)
        assert written.inner_text() == proof

    if tab.context.browser.browser_type.name != "chromium":
        return  # Firefox's driver makes two single clicks of a double one

    # Any other text is opened for typing too, and none of it is replaced.
    written.dblclick()
    tab.keyboard.type("odd")
    tab.keyboard.press("Control+Enter")
    both = re.compile(rf"^\s*(odd\s*{proof}|{proof}odd)$")
    wait_for(lambda: tab.locator(".jp-RenderedMarkdown p").filter(has_text=both).count(), "the addition", 60)
