"""The sliders and boards of an exported site and its slides, from a file and from a host's subfolder."""

import gzip
import json
import os
import re
import subprocess

import nbformat
import pytest
from board_page import BOARD, MISPLACED
from nbformat import v4
from outputs import same_picture
from support import LESSONS, PHONE, Host, all_live, export, wait_for

TEACHERS = [
    'var greeting = func() string { fmt.Println("starting"); return "hi" }()\ntype heap struct{ n int }',
    '%%\nn := show.Slider("n", 0, 9, 2)\nfor n == 9 {\n}\n'
    'show.Printf("%s %d %T <b>", greeting, 12/(n-1), heap{})',
    'func greet() string { return show.Text("name", "Al") }\nvar greeting = "bye"\n'
    '%%\nshow.Printf("%s %s %s", greeting, greet(), show.Must(os.ReadFile("data.txt")))',
    '%%\nshow.Formula(`\\frac{%d}{2.5}`, show.Slider("top", 1, 99, 7))',
    '%%\nshow.Slider("broken", 0, 1, 0)',
    '%%\nshow.Value(show.FloatSlider("p", 0, 1, 0.5) * show.Keep("ten", func() float64 { return 10 }))',
]


@pytest.fixture(scope="module")
def own(invariants, tmp_path_factory):
    """A teacher's course of one lesson, whose last cell was spoilt after its outputs were stored."""
    course = tmp_path_factory.mktemp("live") / "course"
    subprocess.run([invariants, "init", course], check=True, capture_output=True)
    path = course / "notebooks/20-mine.ipynb"
    (course / "notebooks/data.txt").write_text("from a file")
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(code) for code in TEACHERS]), path)
    subprocess.run([invariants, "run", "--write", path], check=True, capture_output=True)
    path.write_text(path.read_text().replace("0, 1, 0)", "0, 1, nought)"))
    result = export(invariants, "site", "../site", course, "--lessons", "20")
    assert re.findall(r"Warning: .*", result.stderr) == [
        "Warning: notebooks/20-mine.ipynb, cell 5: it stays as a stored picture, as it cannot be built: "
        "cell 5 of the notebook, line 2: undefined: nought"
    ]
    return course


def move(tab, control, value):
    control.evaluate(
        "(e, v) => { e.value = v; e.dispatchEvent(new Event(e.type == 'range' ? 'input' : 'change')) }", value
    )


def shows(place, text):
    wait_for(lambda: text in place.inner_text(), repr(text), 60)


@pytest.mark.parametrize("where", ["file", "host"])
@pytest.mark.parametrize("name", ["browser", "firefox"])
def test_a_teachers_cells_are_live(own, playwright, request, name, where):
    tab = request.getfixturevalue(name).new_page()
    with Host(own.parent / "site") as host:
        tab.goto(f"{host.url if where == 'host' else (own.parent / 'site').as_uri()}/20-mine.html")
        all_live(tab)
    first, second, third, fourth = tab.locator("[data-live]").all()
    assert "stored picture" in tab.inner_text("main") and "run the cell" not in tab.inner_text("main")

    # Each cell has its own declarations, and runs only its own initialisers, once.
    assert first.inner_text().count("starting") == 1 and "starting" not in second.inner_text()
    shows(first, "hi 12 main.heap <b>")
    move(tab, first.get_by_label("n"), "1")
    shows(first, "cell 2 of the notebook, line 5")
    assert "divide by zero" in first.inner_text()

    # An endless loop holds up neither the page nor another cell.
    move(tab, first.get_by_label("n"), "9")
    move(tab, second.get_by_label("name"), "<i>Zoë")
    shows(second, "bye <i>Zoë from a file")
    first.get_by_role("button", name="Stop").click()
    shows(first, "Stopped.")
    move(tab, first.get_by_label("n"), "4")
    shows(first, "hi 4 ")

    move(tab, third.get_by_label("top"), "42")
    wait_for(lambda: third.locator("mfrac mn").all_text_contents() == ["42", "2.5"], "the formula", 60)

    fourth.get_by_label("p").press("ArrowRight")
    shows(fourth, "5.1")
    assert 'Reused the value kept as "ten"' in fourth.inner_text()
    tab.close()


def test_without_go_the_pictures_stay(own, invariants, tab):
    out = own.parent / "still"
    env = dict(os.environ, PATH="/nowhere")
    result = subprocess.run(
        [invariants, "export", "site", out, "--lessons", "20"], cwd=own, env=env, capture_output=True
    )
    assert (
        result.returncode == 0
        and b"stay as stored pictures, as the go command is not on PATH" in result.stderr
    )
    tab.goto((out / "20-mine.html").as_uri())
    assert "n = 2 (0 to 9)" in tab.inner_text("main") and "run the cell" not in tab.inner_text("main")


def test_each_lesson_is_small_and_asks_only_what_a_page_can_do(made):
    for kind in "site", "slides":
        for lesson in LESSONS:
            page = (made("built-in", kind) / f"{lesson.stem}.html").read_text()
            parts = json.loads(re.search(r'id="Live">(.*?)</script>', page)[1])["parts"].values()
            if kind == "site":
                files = [made("built-in", kind) / name for name in [*parts, "assets/live.js"]]
                assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 4_000_000
            prose = re.sub(r"(?s)<script.*?</script>", "", page)
            assert not re.findall(
                r"(?i)run (?:the|this|that|the next) cell|shift-enter|double-click|replace th\w+ line", prose
            )


def test_a_page_draws_the_stored_figures_and_every_target_can_be_tapped(browser, made):
    context = browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True, offline=True)
    tab = context.new_page()
    for lesson in LESSONS:
        tab.goto((made("built-in", "site") / f"{lesson.stem}.html").as_uri())
        all_live(tab)
        assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        cells = nbformat.read(lesson, 4).cells
        for live in tab.locator("[data-live]").all():
            if (answers := live.locator(".invariants-guess button")).count():
                answers.first.tap()
                all_live(tab)
            assert live.locator(".stderr, .remark").count() == 0
            stored = [
                o.data["image/png"]
                for o in cells[int(live.get_attribute("data-live"))].outputs
                if "image/png" in o.get("data", {})
            ]
            if live.locator(BOARD).count() == 0:
                drawn = [
                    src.split(",")[1]
                    for src in live.locator("img").evaluate_all("all => all.map(i => i.src)")
                ]
                assert len(drawn) == len(stored) and all(map(same_picture, drawn, stored)), lesson
                continue
            assert live.locator(BOARD).evaluate(MISPLACED) == [], lesson
            targets = live.locator(f"{BOARD} button")
            assert (
                targets.evaluate_all("all => Math.min(...all.flatMap(b => [b.offsetWidth, b.offsetHeight]))")
                >= 23
            )
            before = live.locator("img").first.get_attribute("src")
            targets.last.tap()
            all_live(tab)
            assert live.locator("img").first.get_attribute("src") != before, lesson
    context.close()


def test_working_a_control_does_not_turn_the_slide(tab, made):
    tab.goto((made("built-in", "slides") / "07-sandpiles.html").as_uri())
    all_live(tab)
    while not tab.locator(".current [data-live]").count():
        tab.keyboard.press("PageDown")
    place, slider = tab.url, tab.locator(".current input[type=range]")
    assert tab.locator(".current .listing").count() == 0  # its code is hidden
    slider.click()
    before = int(slider.input_value())
    tab.keyboard.press("ArrowLeft")
    tab.keyboard.press("Space")
    all_live(tab)
    tab.locator(f".current {BOARD} button").first.click()
    all_live(tab)
    assert int(slider.input_value()) == before - 1 and tab.url == place
    assert tab.get_by_role("button", name="Undo").first.get_attribute("aria-disabled") == "false"
    tab.emulate_media(media="print")
    assert not slider.is_visible() and tab.locator(f".current {BOARD} img").is_visible()
    tab.emulate_media(media="screen")
    tab.keyboard.press("PageDown")
    assert tab.url != place


def test_a_slides_controls_open_large_on_a_phone(browser, made):
    tab = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    tab.goto((made("built-in", "slides") / "05-2048-rows.html").as_uri() + "#2")
    all_live(tab)
    box = tab.locator(".current").bounding_box()
    assert box["x"] > -1 and box["width"] <= PHONE["width"] + 1
    tab.locator(".current").get_by_text("Tap to play").tap()
    move = tab.locator(f"#CloseUp {BOARD} button").first
    assert min(move.bounding_box()[side] for side in ("width", "height")) >= 23
    move.tap()
    all_live(tab)
    tab.get_by_text("Back to the slide").tap()
    assert tab.locator(".current").get_by_text("Undo").get_attribute("aria-disabled") == "false"
    assert tab.url.endswith("#2")
    tab.close()
