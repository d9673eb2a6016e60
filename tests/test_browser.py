"""What a student sees and does in real JupyterLab, started by the launcher on a fresh working copy."""

import json
import re

import pytest
from lab_page import choose, new_notebook, save, type_and_run, visit
from support import LESSONS, PATIENCE, Lab, Machine, some, wait_for

FIGURE = ".jp-OutputArea img"
SLIDER = ".jp-OutputArea .noUi-handle"


@pytest.fixture(scope="module")
def lab(browser, invariants, tmp_path_factory):
    machine = Machine(tmp_path_factory.mktemp("student"), "go", "jupyter-lab")
    with Lab(machine, invariants, "lab", "мой курс", "--no-browser") as lab:
        lab.course = machine.home / "мой курс"
        yield lab


@pytest.fixture
def tab(browser, lab):
    tab = browser.new_page(viewport={"width": 1280, "height": 1200})
    tab.set_default_timeout(1000 * PATIENCE / 5)
    yield tab
    tab.close()
    lab.end_sessions()


def find_cell(wanted):
    """The first lesson, and the place in it, of a wanted code cell that draws a figure."""
    for lesson in LESSONS:
        for place, cell in enumerate(json.loads(lesson.read_text())["cells"]):
            draws = any("image/png" in output.get("data", {}) for output in cell.get("outputs", []))
            if draws and wanted(cell["metadata"].get("tags", []), "".join(cell["source"])):
                return lesson, place, "".join(cell["source"])
    pytest.fail("no lesson has such a cell")


def run_all(tab, lab, lesson, place):
    """Open a lesson and run it to its end. Return the cell at place, in view."""
    visit(tab, lab, lesson.name)
    choose(tab, "Edit", "Clear Outputs of All Cells")
    choose(tab, "Run", "Run All Cells")

    def finished():
        cells = [c for c in save(tab, lab, lesson)["cells"] if c["cell_type"] == "code"]
        assert not [o for c in cells for o in c["outputs"] if o["output_type"] == "error"]
        return all(c["execution_count"] for c in cells)

    wait_for(finished, "Run All")
    cell = tab.locator(f'.jp-Cell[data-windowed-list-index="{place}"]')
    cell.evaluate("cell => cell.scrollIntoView()")
    cell.locator(FIGURE).first.wait_for()
    return cell


def figures(cell):
    return cell.locator(FIGURE).evaluate_all("all => all.filter(i => i.naturalWidth).map(i => i.src)")


def test_the_first_lesson_opens_quietly_and_links_to_the_manual(tab, lab):
    tab.goto(lab.url)
    tab.get_by_text("built-in) | Idle").wait_for()
    assert tab.locator(".lm-DockPanel-tabBar .lm-mod-current").inner_text() == LESSONS[0].name
    tab.locator(".jp-DirListing-content").get_by_text(LESSONS[1].name).dblclick()
    tab.locator('.jp-Notebook a[href*="docs/"]').first.click()
    tab.locator(".jp-MarkdownViewer h1").wait_for()
    assert tab.locator(".jp-Dialog, .Toastify__toast").count() == 0


def test_editing_a_parameter_redraws_the_figure(tab, lab):
    parameter = re.compile(r"(?m)\d+(?=\)$)")  # a slider's starting value
    lesson, place, source = find_cell(lambda tags, source: "try-it" in tags and "show.Slider(" in source)
    cell = run_all(tab, lab, lesson, place)
    before = figures(cell)

    cell.locator(".cm-content").click()
    tab.keyboard.press("ControlOrMeta+a")
    tab.keyboard.insert_text(parameter.sub(lambda number: str(int(number[0]) + 1), source, count=1))
    tab.keyboard.press("Control+Enter")
    wait_for(lambda: figures(cell) not in ([], before), "a new figure", 120)


def test_dragging_a_slider_redraws_the_figure_and_saving_keeps_no_widget(tab, lab):
    lesson, place, _ = find_cell(lambda _, source: "show.Slider(" in source)
    cell = run_all(tab, lab, lesson, place)
    before = figures(cell)

    handle = cell.locator(SLIDER).first
    start = float(handle.get_attribute("aria-valuenow"))
    at_top = start == float(handle.get_attribute("aria-valuemax"))
    handle.hover()
    box = handle.bounding_box()
    tab.mouse.down()
    tab.mouse.move(box["x"] + (-300 if at_top else 300), box["y"], steps=10)
    tab.mouse.up()
    end = handle.get_attribute("aria-valuemin" if at_top else "aria-valuemax")
    assert handle.get_attribute("aria-valuenow") == end
    wait_for(lambda: figures(cell) not in ([], before), "a new figure", 120)

    def names_the_last_value():
        control = save(tab, lab, lesson)["cells"][place]["outputs"][0]
        return f" = {int(float(end))} (" in "".join(control["data"]["text/plain"])

    wait_for(names_the_last_value, "the saved control to match its figure", 120)
    saved = save(tab, lab, lesson)
    assert "invariants_controls" not in json.dumps(saved)
    assert "vnd.jupyter.widget" not in json.dumps(saved)
    kinds = {kind for output in saved["cells"][place]["outputs"] for kind in output.get("data", {})}
    assert {"text/html", "image/png"} <= kinds


def test_a_new_notebook_draws_with_no_set_up(tab, lab):
    tab.goto(f"{lab.base}/lab/tree/notebooks?token={lab.token}&reset")
    tab.locator('.jp-LauncherCard[data-category="Notebook"][title*="built-in"]').click()
    tab.get_by_text("built-in) | Idle").wait_for()
    cell = type_and_run(tab, "%%\nshow.Plot(plots.Heaps(1, 2))")
    wait_for(lambda: figures(cell), "a figure", 120)


def test_a_cell_in_the_middle_of_a_fresh_lesson_works(tab, lab):
    lesson, place, _ = find_cell(lambda _, source: "\nwander(slices" in source)
    visit(tab, lab, lesson.name)
    assert "Set-up: run this cell first" in tab.locator(".jp-InputPlaceholder").inner_text()
    assert not tab.get_by_text("go work init").is_visible()
    cell = tab.locator(f'.jp-Cell[data-windowed-list-index="{place}"]')
    cell.locator(".cm-content").click()
    tab.keyboard.press("Control+Enter")
    cell.get_by_text("[Took turn, down and wander from the cells above").wait_for()
    wait_for(lambda: figures(cell), "a figure", 120)


# The page's own clock times the stop, from the click until the cell is no longer marked as running.
TIME_THE_STOP = """cell => document.addEventListener("mousedown", press => {
    const check = () => cell.querySelector(".jp-InputPrompt").textContent.includes("*")
        ? requestAnimationFrame(check) : window.stopTook = performance.now() - press.timeStamp;
    check();
}, {capture: true, once: true})"""


FLOODS = ["fmt.Print(n)", 'show.Printf("%d", n)', "fmt.Println(n)", 'fmt.Print(n, " ")', "println(n)"]


@pytest.mark.parametrize("body", some(FLOODS, slice(2)))
def test_an_endless_loop_leaves_the_page_working_and_stops(tab, lab, body):
    notebook = new_notebook(tab, lab)
    cell = type_and_run(tab, f"%%\nn := 5; for n > 0 {{ {body} }}")
    cell.locator(".jp-OutputArea-output").first.wait_for()
    tab.wait_for_timeout(3000)
    cell.evaluate(TIME_THE_STOP)
    tab.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]').click()
    assert tab.wait_for_function("window.stopTook").json_value() < 2000

    saved = json.dumps(save(tab, lab, notebook))
    assert "Output cut" in saved and "Interrupted" in saved and "rate exceeded" not in saved
    assert notebook.stat().st_size < 1_300_000
    type_and_run(tab, "%%\nfmt.Println(6 * 7)").get_by_text("42").wait_for()


def test_long_output_keeps_its_ends_and_trips_no_rate_limit(tab, lab):
    notebook = new_notebook(tab, lab)
    line = "1 -> 2 -> 3 -> 4 -> 5 -> 6 -> 7 -> 8 -> 9"
    cell = type_and_run(tab, f'%%\nfor i := range 40000 {{ fmt.Println("{line}", i) }}')
    cell.get_by_text(f"{line} 39999").wait_for()
    (output,) = save(tab, lab, notebook)["cells"][0]["outputs"]
    assert (output["text"][0], output["text"][-1]) == (f"{line} 0\n", f"{line} 39999\n")
    assert "[29500 lines left out]\n" in output["text"]
