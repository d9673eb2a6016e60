"""Boards, guesses and controls in real JupyterLab: in Chromium with our settings, and in Firefox without."""

import json
import re
import signal

import nbformat
import psutil
import pytest
from board_page import BOARD, check_notebook, check_proofs, click_last_heap, retype
from lab_page import choose, new_notebook, run, save, type_and_run, visit
from support import LESSONS, PATIENCE, TEST_TOOLS, Lab, Machine, some, wait_for

OFF = "These controls are off. Run the cell"
PERIOD = """%%
takes := show.Ints("amounts", "1 3 4")
show.Plot(plots.Period(show.Must(grundy.Subtraction(takes...))))"""
OWN = """%%
rules := puzzle.New(func(n int) []int { return []int{n - 1, n - 2}[:min(n, 2)] })
boards.Game(rules, int(math.Round(100*show.FloatSlider("share", 0, 1, 0.09))))"""
NIM = """%%
show.Printf("above the controls")
boards.Nim(nim.Normal, []int{show.Slider("heap", 1, 9, 3), 5, 7}, "take 1 from heap C, leaving 6")"""

FUSSY = """%%
heap := 2
show.Play("fussy", show.Game{
	Moves: func(offer show.Offer) {
		offer("take", func() { heap--; show.Require(heap > 0, "leave one"); fmt.Println("now", heap) })
	},
	Draw: func() show.Figure { return plots.Heaps(heap) },
})"""


@pytest.fixture(scope="module", params=["browser", "firefox"])
def lab(request, playwright, invariants, tmp_path_factory):
    browser = request.getfixturevalue(request.param)
    machine = Machine(tmp_path_factory.mktemp("player"), "go", "jupyter-lab")
    argv = [invariants, "lab", "course", "--no-browser"]
    if request.param == "firefox":
        for step in ["init", "course"], ["kernel", "install"]:
            assert machine.run(invariants, *step).returncode == 0
        argv = [TEST_TOOLS / "jupyter-lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "course"]
        argv += ["--LabApp.news_url=", "--LanguageServerManager.autodetect=False", "-y"]
        argv += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with Lab(machine, *argv) as lab:
        lab.course, lab.browser = machine.home / "course", browser
        yield lab


@pytest.fixture
def tab(lab):
    touch = lab.browser.browser_type.name == "chromium"
    tab = lab.browser.new_page(viewport={"width": 1280, "height": 1200}, has_touch=touch)
    tab.set_default_timeout(1000 * PATIENCE / 5)
    yield tab
    tab.close()
    lab.end_sessions()


def start(tab, lab, *sources):
    notebook, cell = new_notebook(tab, lab, *sources), tab.locator(".jp-Cell").first
    run(tab, cell)
    return notebook, cell


def button(cell, name):
    return cell.get_by_role("button", name=name, exact=True)


def shows(cell, words):
    """Wait for a picture whose alternative text has some words."""
    cell.locator(".jp-OutputArea").get_by_alt_text(words).wait_for()


def play(cell, move, heaps):
    button(cell, move).click()
    shows(cell, f"The heaps are {heaps}.")


def enter(cell, text, key="Enter"):
    box = cell.locator(".jp-OutputArea input")
    box.press("ControlOrMeta+a")
    box.press_sequentially(text)
    box.press(key)


def reload(tab):
    tab.reload()
    tab.get_by_text("built-in) | Idle").wait_for()


def restart(tab):
    choose(tab, "Kernel", "Restart Kernel…")
    tab.get_by_role("button", name="Confirm Kernel Restart").click()


@pytest.mark.quick
def test_a_board_is_played_by_mouse_keyboard_and_touch(tab, lab):
    _, cell = start(tab, lab, NIM)
    shows(cell, "The heaps are 3, 5, 7.")
    assert cell.locator(f"{BOARD} button").count() == 3 + 5 + 7 + 1
    assert "worked example" not in cell.inner_text()

    # The target is on the counter: a click by place, not by name, takes the last of heap A.
    picture = cell.locator(f"{BOARD} img").bounding_box()
    tab.mouse.click(picture["x"] + 20 + 56 + 2.5 * 40, picture["y"] + 53 + 20)
    shows(cell, "You: take 1 from heap A, leaving 2.")
    play(cell, "Undo", "3, 5, 7")

    button(cell, "take 3 from heap A, leaving 0").focus()
    for key in "ArrowDown", "ArrowRight", "d", "d", "Enter":  # d d would delete the cell
        tab.keyboard.press(key)
    shows(cell, "You: take 4 from heap B, leaving 1.")
    assert cell.locator(f"{BOARD} button:focus").count() == 1
    assert "You: take 4" in cell.get_by_role("status").text_content()
    assert not button(cell, "take 4 from heap B, leaving 1").count()
    tab.keyboard.press("Space")
    wait_for(lambda: "take 4 from" not in cell.locator("img").get_attribute("alt"), "a second move", 60)

    game = cell.locator("img").get_attribute("alt")
    play(cell, "Start again", "3, 5, 7")
    button(cell, "Undo").click()
    shows(cell, game)
    button(cell, "Show the example").click()
    shows(cell, "You: take 1 from heap C, leaving 6.")
    if lab.browser.browser_type.name == "chromium":  # Firefox cannot be sent a tap
        button(cell, "Start again").tap()
        button(cell, "let the computer start").tap()
        shows(cell, "The heaps are 2, 5, 7.")


def test_a_game_and_its_slider_stay_live_through_reload_and_paste(tab, lab):
    notebook, cell = start(tab, lab, NIM, "%%\nfmt.Println(1)")
    play(cell, "let the computer start", "2, 5, 7")
    reload(tab)  # nothing has been saved
    shows(cell, "The heaps are 2, 5, 7.")
    cell.get_by_text("above the controls", exact=True).wait_for()
    play(cell, "Undo", "3, 5, 7")
    save(tab, lab, notebook)
    reload(tab)
    play(cell, "let the computer start", "2, 5, 7")

    cell.locator(".jp-InputPrompt").click()
    choose(tab, "Edit", "Cut Cell")
    run(tab, cell)  # the other cell, which tells the kernel of the cut
    choose(tab, "Edit", "Paste Cell Below")
    pasted = tab.locator(".jp-Cell").nth(1)
    pasted.locator(".noUi-handle").press("ArrowRight")
    shows(pasted, "The heaps are 4, 5, 7.")
    pasted.locator(".noUi-handle").press("ArrowLeft")
    shows(pasted, "The heaps are 2, 5, 7.")  # the game has waited at its own start
    run(tab, pasted)
    play(pasted, "Undo", "3, 5, 7")
    assert pasted.locator("img").count() == 1


@pytest.mark.parametrize("end", ["restart", "shut down", "kill"])
def test_with_no_kernel_controls_are_off_and_resume_when_run(tab, lab, end):
    _, cell = start(tab, lab, PERIOD + "\nboards.Cups(3, 1)")
    enter(cell, "2 5 7")
    shows(cell, "repeat every 22 heaps")
    button(cell, "turn cup 2").click()
    shows(cell, "upside down: [1 3]")
    if end == "restart":
        restart(tab)
    elif end == "shut down":
        choose(tab, "Kernel", "Shut Down Kernel")
    else:
        (kernel,) = [
            p for p in lab.descendants() if p.status() != psutil.STATUS_ZOMBIE and "kernel" in p.cmdline()
        ]
        kernel.send_signal(signal.SIGKILL)
        tab.locator(".jp-Dialog .jp-mod-accept").click()
    cell.get_by_text(OFF).wait_for()
    cell.get_by_text('amounts = "2 5 7"').wait_for()
    shows(cell, "repeat every 22 heaps")
    assert not cell.locator(".jp-OutputArea :is(input, button)").count()
    if end == "shut down":
        return
    tab.get_by_text("built-in) | Idle").wait_for()
    run(tab, cell)
    button(cell, "turn cup 1").click()
    shows(cell, "upside down: [3]")
    assert cell.locator(".jp-OutputArea input").input_value() == "2 5 7"


def test_values_are_saved_and_resumed_until_their_default_changes(tab, lab):
    source = PERIOD + "\nboards.Cups(3, 1)"
    notebook, cell = start(tab, lab, source)
    button(cell, "turn cup 2").click()
    shows(cell, "upside down: [1 3]")
    enter(cell, "2 5 1<<3-1", "ControlOrMeta+s")
    wait_for(lambda: tab.wait_for_timeout(100) or "every 22 heaps" in notebook.read_text(), "Ctrl+S", 60)
    cell.get_by_text("Read as 3 numbers: 2 5 7").wait_for()
    assert cell.locator(".jp-OutputArea input:focus").count() == 1
    saved = json.loads(notebook.read_text())["cells"][0]
    assert "vnd." not in json.dumps(saved)
    assert (
        "".join(saved["outputs"][0]["data"]["text/plain"])
        == 'amounts = "2 5 1<<3-1" (run the cell to change it, or edit its code)'
    )

    copy = notebook.with_name("another-day-" + notebook.name)
    copy.write_bytes(notebook.read_bytes())
    visit(tab, lab, copy.name)
    shows(cell, "upside down: [1 3]")
    assert "run the cell to play on" in cell.inner_text()
    run(tab, cell)
    button(cell, "Undo").wait_for()
    shows(cell, "every 22 heaps")
    shows(cell, "upside down: [1 3]")
    type_and_run(tab, source.replace("1 3 4", "1 2"))
    shows(cell, "every 3 heaps")
    shows(cell, "upside down: [1 3]")
    type_and_run(tab, source.replace("Cups(3", "Cups(4"))
    shows(cell, "upside down: [1 2 3 4]")


def test_a_slow_answer_fades_the_old_one(tab, lab):
    _, cell = start(
        tab,
        lab,
        '%%\nn := show.Slider("n", 0, 9, 0)\ntime.Sleep(time.Duration(n) * time.Hour)\nshow.Printf("old")',
    )
    cell.locator(".noUi-handle").press("ArrowRight")
    answer = cell.locator(".jp-OutputArea-child").last
    wait_for(lambda: float(answer.evaluate("e => getComputedStyle(e).opacity")) < 0.5, "the fade", 60)
    tab.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]').click()
    cell.get_by_text("nterrupted").wait_for()
    wait_for(lambda: answer.evaluate("e => getComputedStyle(e).opacity") == "1", "the fade to end", 60)


def test_a_guess_holds_the_answer_back_and_figures_are_described(tab, lab):
    visit(tab, lab, LESSONS[0].name)
    shows(tab, "Of 7 cups")  # stored, and not run
    place = next(
        i
        for i, c in enumerate(json.loads(LESSONS[0].read_text())["cells"])
        if "show.Guess" in "".join(c["source"])
    )
    cell = tab.locator(f'.jp-Cell[data-windowed-list-index="{place}"]')
    cell.evaluate("cell => cell.scrollIntoView()")
    assert re.fullmatch(
        r"Guess, then reveal: [\w ]+\?", cell.locator(".jp-OutputPlaceholder").inner_text().strip()
    )
    assert not cell.locator("img").is_visible()
    run(tab, cell)
    button(cell, "only 0").wait_for()
    assert not cell.locator("img").count()
    button(cell, "only 0").click()
    shows(cell, "Turning 2 of 7 cups at a time")
    assert button(cell, "the even ones").is_disabled()

    choose(tab, "Settings", "Theme")
    tab.locator(".lm-Menu-itemLabel").get_by_text("JupyterLab Dark", exact=True).click()
    wait_for(
        lambda: "brightness" in cell.locator("img").evaluate("e => getComputedStyle(e).filter"), "dimming", 60
    )
    choose(tab, "Settings", "Theme")
    tab.locator(".lm-Menu-itemLabel").get_by_text("JupyterLab Light", exact=True).click()
    button(cell, "Hide the answer").click()
    cell.locator("img").wait_for(state="detached")


def test_without_anywidget_a_slider_still_moves_the_worked_example(tab, lab):
    tab.route("**/extensions/anywidget/**", lambda route: route.abort())
    _, cell = start(tab, lab, NIM)
    before = cell.locator("img").get_attribute("src")
    cell.locator(".noUi-handle").press("ArrowRight")
    wait_for(lambda: cell.locator("img").get_attribute("src") != before, "a new picture", 60)
    assert "a worked example" in cell.inner_text()
    assert not cell.locator(BOARD).count() and "rror" not in cell.inner_text()


def test_a_jupyterlab_without_what_the_keeper_needs_says_so(tab, lab):
    def without(route):
        route.fulfill(response=(response := route.fetch()), body=response.text().replace("appendStream", "x"))

    if lab.browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test rewrite JupyterLab's scripts")
    tab.route("**/static/lab/*.js*", without)
    _, cell = start(tab, lab, NIM)
    message = tab.get_by_role("alert").filter(has_text="Boards are static pictures here")
    message.get_by_role("button", name="Close").click()
    assert not message.is_visible() and "a worked example" in cell.inner_text()


def test_a_game_of_your_own_with_a_fractional_slider(tab, lab):
    _, cell = start(tab, lab, OWN)
    shows(cell, "The position is 9.")
    cell.locator(".noUi-handle").press("ArrowRight")
    shows(cell, "The position is 10.")
    picture = cell.locator(f"{BOARD} img").bounding_box()
    tab.mouse.click(picture["x"] + 20 + 32, picture["y"] + 53 + 40 + 66)  # where the hint button is drawn
    shows(cell, "Hint: To win, take 1 from heap A, leaving 9.")
    tab.mouse.click(picture["x"] + 20 + 56 + 9.5 * 40, picture["y"] + 53 + 20)
    shows(cell, "You: take 1 from heap A, leaving 9. The computer: take")


def test_a_click_sends_what_was_typed_and_shows_what_its_move_says(tab, lab):
    _, cell = start(tab, lab, '%%\nboards.Nim(nim.Normal, show.Ints("heaps", "3 5"))', FUSSY)
    shows(cell, "The heaps are 3, 5.")
    retype(tab, cell.locator(".jp-OutputArea input"), "2 5")
    click_last_heap(tab, cell)
    shows(cell, "Your move. The heaps are 2, 5.")
    click_last_heap(tab, cell)
    shows(cell, "You: take 5 from heap B, leaving 0. The computer: take 2 from heap A")

    cell = tab.locator(".jp-Cell").nth(1)
    run(tab, cell)
    for said in "now 1", "Leave one.":
        button(cell, "take").click()
        cell.locator(".jp-OutputArea-child:not(:first-child)").get_by_text(said).wait_for()
        shows(cell, "position (1)")
    button(cell, "Undo").click()
    shows(cell, "position (2)")
    cell.locator(".jp-OutputArea").get_by_text("now 1").wait_for(state="detached")


def test_a_proof_is_typed_where_it_was_clicked(tab, lab):
    waiting = [c for c in nbformat.read(LESSONS[1], 4).cells if "your-proof" in c.metadata.get("tags", [])]
    _, cell = start(tab, lab, "%%\nboards.Cups(3, 1)", *waiting)
    button(cell, "Undo").wait_for()
    check_proofs(tab)


@pytest.mark.parametrize("lesson", some(LESSONS, slice(0, 1)), ids=lambda path: path.stem)
def test_every_target_lies_on_its_piece(tab, lab, lesson):
    if lab.browser.browser_type.name != "chromium":
        pytest.skip("one browser is enough for every lesson")
    visit(tab, lab, lesson.name)
    check_notebook(tab, lesson)
