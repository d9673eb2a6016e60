"""The three exports, as a teacher makes them and as Chromium shows them with no network."""

import base64
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlparse

import nbformat
import pytest
from export_course import marked, picture, save, write_course
from nbformat import v4
from support import PHONE, WIDE, all_live, export, some, violations, wait_for

WIDE_SUM = "$$" + "+".join(f"a_{{{n}}}x^{{{n}}}" for n in range(30)) + r"\tag{1}$$"
SQUARE = {"width": 1024, "height": 768}


def visit(tab, path, fragment=""):
    tab.goto(path.as_uri() + fragment)
    all_live(tab)


@pytest.mark.parametrize("kind", ["site", "slides"])
@pytest.mark.parametrize("course", ["own", "built-in"])
def test_every_link_and_figure_works(tab, made, course, kind):
    ids, links = {}, set()
    tab.route("**/live.js", lambda route: route.fulfill(body=""))  # test_live.py tries the controls
    for path in made(course, kind).glob("*.html"):
        tab.goto(path.as_uri())
        ids[path] = tab.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
        links.update(tab.evaluate("[...document.links].map(a => a.href).filter(h => h.startsWith('file:'))"))
        assert tab.evaluate("[...document.images].every(i => i.naturalWidth && i.alt)"), path
    for link in links:
        address, fragment = urldefrag(link)
        target = Path(unquote(urlparse(address).path))
        assert target.is_file() and (not fragment or unquote(fragment) in ids[target]), link


@pytest.mark.parametrize("course", ["own", "built-in"])
def test_site_is_accessible_and_fits_a_phone(tab, made, axe, course):
    views = [("light", WIDE), ("dark", PHONE)]
    for n, path in enumerate(sorted(made(course, "site").glob("*.html"))):
        visit(tab, path)
        tab.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        for scheme, screen in views if course == "own" else some(views, slice(n % 2, n % 2 + 1)):
            tab.emulate_media(color_scheme=scheme)
            tab.set_viewport_size(screen)
            tab.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            tab.evaluate("new Promise(requestAnimationFrame)")
            assert tab.evaluate("document.documentElement.scrollWidth") <= screen["width"], path
            assert violations(tab, axe) == [], (path, scheme)


def test_site_shows_every_kind_of_content(tab, made):
    visit(tab, made("own", "site") / "index.html")
    assert "Can you win from" in tab.inner_text("article")
    tab.click("text=First steps")
    text = tab.inner_text("main")
    assert tab.title() == "First steps · Invariants"
    assert tab.locator("math").count() == 13 and "\\" not in text
    for shown in [
        "It costs $5",
        "$HOME and $PATH",
        '"<heap>"',
        "<b>",
        "one line",
        "careful",
        "\npanic: no beans",
    ]:
        assert shown in text
    assert tab.locator("blockquote mtr").count() == 2 and tab.locator("blockquote >> text='>'").count() == 0
    assert tab.get_by_alt_text('Three "heaps"').bounding_box()["width"] == 400
    assert tab.get_by_alt_text("Beans spread").get_attribute("src").endswith(".gif")
    assert tab.locator("pre .keyword").all_inner_texts()[1:3] == ["for", "range"]
    tab.click("footer [rel=next]")
    assert tab.inner_text("h1") == "No slide types" and tab.locator("[rel=next]").count() == 0
    tab.click("footer [rel=prev]")
    assert tab.inner_text("h1") == "First steps"


def test_solutions_are_folded_and_are_printed_only_if_asked_for(tab, made):
    visit(tab, made("own", "site") / "1.html")
    assert "SECRET" not in tab.inner_text("main")
    tab.pdf()
    tab.emulate_media(media="print")
    assert "SECRET" not in tab.inner_text("main")
    tab.emulate_media(media="screen")
    tab.click("text=Open every hint and answer")
    tab.emulate_media(media="print")
    assert "SECRET-SOLUTION" in tab.inner_text("main") and "SECRET-NOTE" not in tab.inner_text("main")
    tab.emulate_media(media="screen")
    tab.click("text=Teacher’s note")
    assert "SECRET-NOTE" in tab.inner_text("main")


# Pages through a deck and opens each fold. Lists what leaves the window, meets the footer or is tiny.
MISFITS = """async () => {
  const press = async key => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const floor = document.querySelector("footer").getBoundingClientRect().top, found = [];
  for (let before; before !== location.hash; before = location.hash, await press("PageDown")) {
    const body = document.querySelector(".current .body");
    for (let folds = body.querySelectorAll("details").length; folds >= 0; folds--) {
      if (parseFloat(getComputedStyle(body).fontSize) < 12) found.push(`${location.hash} is tiny`);
      for (const e of body.querySelectorAll(".part, pre, .line span, img, table, mjx-container > svg")) {
        const r = e.getBoundingClientRect();
        if (e.checkVisibility() && (r.left < 0 || r.top < 0 || r.right > innerWidth || r.bottom > floor))
          found.push(`${location.hash} ${e.outerHTML.slice(0, 80)}`);
      }
      if (folds) await press("s");
    }
  }
  return found;
}"""


@pytest.mark.parametrize("screen", [WIDE, SQUARE], ids=["16:9", "4:3"])
@pytest.mark.parametrize("course", ["own", "built-in"])
def test_no_slide_overflows(tab, made, course, screen):
    tab.set_viewport_size(screen)
    decks = sorted(path for path in made(course, "slides").glob("*.html") if "deck.js" in path.read_text())
    assert decks
    for path in decks if course == "own" else some(decks, slice(screen == SQUARE, None, 2)):
        visit(tab, path)
        assert tab.evaluate(MISFITS) == [], path
        assert tab.inner_text("#Count") == "{0} / {0}".format(tab.locator(".slide").count())


def test_deck_follows_the_slide_types(tab, made, axe):
    deck = made("own", "slides") / "1.html"
    visit(tab, deck)
    assert tab.inner_text("#Count") == "1 / 5" and "SKIPPED" not in tab.content()
    tab.keyboard.press("PageDown")
    assert not tab.is_visible("text=SECRET-NOTE")
    tab.keyboard.press("n")
    assert tab.is_visible("text=SECRET-NOTE") and violations(tab, axe) == []
    tab.keyboard.press("Space")
    assert not tab.is_visible("text=FRAGMENT-TEXT")
    tab.keyboard.press("ArrowRight")
    tab.wait_for_url("**#3.1")
    tab.reload()
    assert tab.is_visible("text=FRAGMENT-TEXT")
    tab.keyboard.press("End")
    assert not tab.is_visible("text=SECRET-SOLUTION")
    tab.keyboard.type("ss")
    assert tab.is_visible("text=SECRET-SOLUTION")
    assert len(re.findall(rb"/Type /Page\b", tab.pdf(prefer_css_page_size=True))) == 5
    tab.keyboard.type("4\n")
    assert tab.inner_text("#Count") == "4 / 5"
    tab.keyboard.press("Home")
    tab.click("text=the second lesson")
    tab.wait_for_selector(".current >> text=Who wins?")
    assert tab.locator(".slide").count() >= 5


def test_a_bad_formula_is_named_and_shown_as_tex(invariants, tmp_path):
    course = write_course(invariants, tmp_path / "course")
    good = r"$\newcommand{\R}{r}$ $\R$ $$x \tag{7}$$ $\text{<script>}$ $\smash{\text{<script>}}$"
    save(course / "notebooks" / "3.ipynb", v4.new_markdown_cell(good), v4.new_markdown_cell(r"$\frob < 1$"))
    result = export(invariants, "site", tmp_path / "out", course)
    warnings = [line for line in result.stderr.splitlines() if line.startswith("Warning")]
    assert result.returncode == 0 and len(warnings) == 1
    assert "3.ipynb, cell 2" in warnings[0] and r"\frob" in warnings[0]
    page = (tmp_path / "out" / "3.html").read_text()
    assert r"\frob &lt; 1" in page and page.count("<math") == 5 and "<script>" not in page


def test_a_wide_formula_shows_that_it_scrolls(tab, made):
    tab.set_viewport_size(PHONE)
    visit(tab, made("built-in", "site") / "03-beans-invariants.html")
    wide = tab.locator(".formula.scroll", has_text="(i−1)+(i+1)−2i")
    sign = partial(
        wide.evaluate, "box => [box.dataset.more, getComputedStyle(box).backgroundImage.includes('svg')]"
    )
    wait_for(lambda: sign() == ["right", True], "an arrow", 20)
    wide.evaluate("box => box.scrollBy(1000, 0)")
    wait_for(lambda: sign() == ["left", True], "the arrow to turn", 20)
    tab.set_viewport_size(WIDE)
    wait_for(lambda: sign() == [None, False], "the arrow to go", 20)


def test_what_scrolls_on_screen_fits_on_paper(invariants, tab, tmp_path):
    course = write_course(invariants, tmp_path / "course")
    table = "|" + " heading |" * 20 + "\n|" + "-|" * 20
    save(course / "notebooks" / "3.ipynb", v4.new_markdown_cell(f"{WIDE_SUM}\n\n{table}"))
    export(invariants, "site", tmp_path / "out", course, "--lessons", "3")
    visit(tab, tmp_path / "out" / "3.html")
    tab.locator("[data-more]").nth(1).wait_for()
    tab.emulate_media(media="print")
    tab.set_viewport_size({"width": 640, "height": 900})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 640


def test_long_slides_are_divided_or_named(invariants, tab, tmp_path):
    course, numbers = write_course(invariants, tmp_path / "course"), range(1, 81)
    long = [
        "## Bullets\n\n" + "".join(f"- point {n}\n" for n in numbers),
        "".join(f"{n}. step {n}\n" for n in numbers),
        "| n |\n|-|\n" + "".join(f"| row {n} |\n" for n in numbers),
        "".join(f"Paragraph {n}.\n\n" for n in numbers),
    ]
    save(course / "notebooks" / "3.ipynb", *(marked(v4.new_markdown_cell(text), "slide") for text in long))
    save(
        course / "notebooks" / "4.ipynb",
        v4.new_code_cell("x++\n" * 80),
        *map(v4.new_markdown_cell, [WIDE_SUM, "$$" + r"\sum_0^n \\" * 20 + "$$"]),
    )
    result = export(invariants, "slides", tmp_path / "out", course, "--lessons", "3,4")
    named = re.findall(r"Warning: notebooks/(.*?): part of it needs the room", result.stderr)
    assert named == [f"4.ipynb, cell {n}" for n in (1, 2, 3)]
    visit(tab, tmp_path / "out" / "3.html")
    assert tab.evaluate(MISFITS) == []
    assert tab.locator("ul li").all_text_contents() == [f"point {n}" for n in numbers]
    assert tab.locator(".slide td").all_text_contents() == [f"row {n}" for n in numbers]
    assert tab.locator(".slide th").count() == tab.locator(".slide table").count() > 3
    starts = tab.locator("ol").evaluate_all(
        "all => all.map(ol => [`step ${ol.start}`, ol.firstChild.textContent])"
    )
    assert len(starts) > 3 and all(number == text for number, text in starts)


@pytest.mark.parametrize("form", ["WEBP", "JPEG", "GIF", "BMP", "AVIF"])
def test_an_image_is_known_by_its_content(invariants, tab, tmp_path, form):
    course = write_course(invariants, tmp_path / "course")
    pasted = {"a.png": {"image/png": base64.b64encode(picture("plum", (60, 20), form)).decode()}}
    save(course / "notebooks" / "3.ipynb", v4.new_markdown_cell("![](attachment:a.png)", attachments=pasted))
    result = export(invariants, "site", tmp_path / "out", course, "--lessons", "3")
    assert result.returncode == 0 and "Warning" not in result.stderr, result.stderr
    visit(tab, tmp_path / "out" / "3.html")
    assert tab.evaluate("document.images[0].naturalWidth") == 60


@pytest.mark.parametrize("course", ["own", "built-in"])
def test_handouts_keep_hints_and_lose_solutions(made, course):
    out = made(course, "handouts")
    lessons = [nbformat.read(path, 4) for path in out.glob("notebooks/*.ipynb")]
    for lesson in lessons:
        nbformat.validate(lesson)
    text = "".join(cell.source for lesson in lessons for cell in lesson.cells)
    assert "<summary>Hint" in text and "<summary>Solution" not in text
    for path in filter(Path.is_file, out.rglob("*")):
        assert not re.search(rb'SECRET-|worked\.png|^ +"teacher"|teaching\.md\)', path.read_bytes(), re.M), (
            path
        )


def test_handouts_run(invariants, made, tmp_path):
    out = shutil.copytree(made("built-in", "handouts"), tmp_path / "student's copy")
    subprocess.run(["go", "build", "-trimpath", "./..."], cwd=out, check=True)
    lesson = min(out.glob("notebooks/*.ipynb"))
    subprocess.run([invariants, "run", "--check", lesson], cwd=out, check=True)
