"""JupyterLite, exported with a site from the handouts, under a subfolder of a plain host."""

import csv
import gzip
import json
import lzma
import re
import shutil
import subprocess

import nbformat
import pytest
from board_page import check_notebook, check_proofs
from lab_page import type_and_run
from lite_page import (
    BARE,
    CURRENT,
    EXECUTE,
    TRIED,
    command,
    exported_site,
    idle,
    kept,
    open_notebook,
    run_cell,
)
from outputs import difference, displays, printed
from support import PATIENCE, Host, export, some, wait_for

FIRST = "lite/lab/index.html?path=notebooks/00-start-here.ipynb"


@pytest.fixture(scope="module")
def site(once, invariants, made):
    return exported_site(once, invariants, made)


@pytest.fixture(scope="module")
def lab(browser, site):
    """A tab that has had its first visit. Nothing may be asked of any other place."""
    context, elsewhere = browser.new_context(), []
    with Host(site) as host:
        context.on(
            "request", lambda r: r.url.startswith((host.url, "blob:", "data:")) or elsewhere.append(r.url)
        )
        tab = context.new_page()
        tab.host = host
        open_notebook(tab, f"{host.url}/{FIRST}")
        tab.get_by_role("status").get_by_text("ready to use offline in").wait_for(timeout=180_000)
        yield tab
    context.close()
    assert elsewhere == []


def execute(tab, code):
    return json.loads(tab.evaluate(EXECUTE, code))[0]


def said(tab, code):
    outputs = execute(tab, code)
    errors = [line for output in outputs for line in output.get("traceback", [])]
    return printed(outputs) + "\n".join([*(data["text/plain"] for data in displays(outputs)), *errors])


def test_it_suits_any_host_and_holds_no_solution(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert max(path.stat().st_size for path in files) <= 25e6
    assert sum(path.stat().st_size for path in (site / "lite/go").iterdir()) <= 23e6
    assert "The Go Authors" in (site / "lite/go/LICENSE-Go.txt").read_text()
    for path in files:
        content = path.read_bytes()
        if path.suffix == ".bin":
            content = (gzip if content.startswith(b"\x1f\x8b") else lzma).decompress(content)
        assert not re.search(
            rb"<summary>(Solution</summary>\\n|Model answer|Teacher)|Hand out coins", content
        ), path


@pytest.mark.parametrize("lesson", TRIED, ids=lambda path: path.stem)
def test_a_lesson_gives_its_stored_outputs(lab, lesson):
    lab.evaluate(BARE, "notebooks/bare.ipynb")
    for cell in nbformat.read(lesson, 4).cells:
        if cell.cell_type == "code":
            assert difference(cell.outputs, execute(lab, cell.source)) is None, cell.id


def test_the_dialect_its_hints_and_its_limits(lab):
    lab.evaluate(BARE, "notebooks/bare.ipynb")
    starter = "func balancer(n int) int { %s }\n%%%%\nexercise.Balancer(balancer)"
    for code, want in [
        ("%%\nfmt.Prinln(1)", "Hint: .*Println"),
        ("%%\nvar m map[int]int\nm[1] = 1", "(?s)line 3.*a map must be made"),
        ("%%\nselect {}", "deadlock"),
        ("nim.Growth(1, 2, 3)", "^1.618"),
        ('show.Keep("n", func() int { return 7 })', "^7$"),
        ('show.Keep("n", func() int { return 8 })', "(?s)^Reused.*7$"),
        ('show.Forget("n")', "^Forgot"),
        ('show.Keep("n", func() int { return 8 })', "^8$"),
        ("!ls", "^A browser has no shell"),
        ('import "net/http"', "not among those that were exported"),
        ('%%\nhttp.Get("x")', '"net/http": it is not among'),
        ("%%\nl := list.New()\nl.PushBack(1)\ntime.Sleep(time.Millisecond)\nfmt.Print(l.Len())", "^1$"),
        ("%%\nfor i := range 300_000 { fmt.Println(i) }", "(?s)^0\n.*[Cc]ut.*299999\n$"),
        ("%%\nfor all := [][]byte{}; ; { all = append(all, make([]byte, 1<<26)) }", "out of memory"),
        ("func f(n int) int { return f(n+1) + 1 }\n%%\nf(0)", "deeper than a browser allows"),
        (
            "%%\nfmt.Print(grundy.Of(200_000, func(n int) []int { return []int{n - 1}[:min(n, 1)] }))",
            "^0 <nil>$",
        ),
        (starter % "for n > 1 {}; return 0", r"^Not yet. balancer\(2\) is still running"),
        (starter % "return balancer(n) + 1", r"^Not yet. balancer\(\d\) keeps calling itself"),
        (starter % 'fmt.Print("seen"); return -1', "it printed:\nseen"),
        ("%%writefile note.txt\nhello", "written"),
        (
            '%%\nfmt.Print(string(show.Must(os.ReadFile("note.txt"))), os.Remove("note.txt"))',
            "^hello\n?<nil>",
        ),
        ('%%\nfmt.Print(os.ReadFile("note.txt"))', "No such file"),
    ]:
        assert re.search(want, said(lab, code)), code
    ask = """async ([kind, code]) =>
      (await bare.kernel[kind]({code, cursor_pos: code.length, detail_level: 0})).content"""
    assert lab.evaluate(ask, ["requestComplete", "%%\nstrings.ToUp"])["matches"] == [
        "ToUpper",
        "ToUpperSpecial",
    ]
    assert (
        "a whole number from low"
        in lab.evaluate(ask, ["requestInspect", "%%\nshow.Slider"])["data"]["text/plain"]
    )


def download(tab, path):
    with tab.expect_download() as arriving:
        tab.evaluate("path => jupyterapp.commands.execute('filebrowser:go-to-path', {path})", path)
        tab.locator(".jp-DirListing-item", has_text=path.split("/")[-1]).click(button="right")
        tab.locator(".lm-Menu-itemLabel").get_by_text("Download", exact=True).click()
    return arriving.value.path().read_bytes()


def test_a_new_notebook_stops_a_loop_and_saves_files(lab):
    lab.evaluate(
        "void jupyterapp.commands.execute('notebook:create-new', {cwd: 'notebooks', kernelName: 'gonb'})"
    )
    lab.get_by_role("tab", name="Untitled.ipynb").wait_for()
    idle(lab)
    lab.evaluate(
        f"[...jupyterapp.shell.widgets('main')].filter(w => w !== {CURRENT}).forEach(w => w.dispose())"
    )
    cell = type_and_run(lab, '%%\nfmt.Println("going")\nfor {\n}')
    cell.locator(".jp-OutputArea").get_by_text("going").wait_for()
    command(lab, "notebook:interrupt-kernel")
    cell.get_by_text("interrupted").wait_for()
    type_and_run(lab, '%%\nshow.Save(plots.Heaps(1, 2), "a.pdf")\nshow.Save(plots.Heaps(1), "a.svg")')
    cell.get_by_text("Saved a.svg.").wait_for(timeout=120_000)
    idle(lab)
    assert download(lab, "notebooks/a.pdf").startswith(b"%PDF") and b"<svg" in download(
        lab, "notebooks/a.svg"
    )


def test_homework_done_here_is_marked(lab, invariants, repo, tmp_path):
    def run(*args):
        subprocess.run([invariants, *args], cwd=tmp_path, check=True, capture_output=True)

    run("assign", repo / "notebooks/sheets/nim.ipynb", "week")
    lab.evaluate("jupyterapp.commands.execute('filebrowser:go-to-path', {path: 'notebooks'})")
    with lab.expect_file_chooser() as choosing:
        lab.locator(".jp-FileBrowser").get_by_title("Upload Files").click()
    choosing.value.set_files(tmp_path / "week/students/all/nim-all.ipynb")
    lab.locator(".jp-DirListing-item", has_text="nim-all").dblclick()
    wait_for(
        lambda: lab.evaluate(f"{CURRENT}?.context?.isReady && {CURRENT}.title.label") == "nim-all.ipynb", "it"
    )
    idle(lab)
    run_cell(lab, "func traps", ("panic(exercise.TODO)", "return (1<<k - 1) * (1<<k - 2) / 6"))
    lab.get_by_text("traps passes the 4 tests here").wait_for()
    wait_for(lambda: not lab.evaluate(f"{CURRENT}.model.dirty"), "it to be saved", 60)
    (tmp_path / "ada.ipynb").write_bytes(download(lab, "notebooks/nim-all.ipynb"))
    run("grade", "week", "ada.ipynb", "marks")
    with open(tmp_path / "marks/marks.csv", encoding="utf-8-sig") as marks:
        assert [row["total"] for row in csv.DictReader(marks)] == ["4"]


@pytest.mark.parametrize("lesson", TRIED, ids=lambda path: path.stem)
def test_boards_and_proofs_answer_where_they_are_drawn(lab, made, lesson):
    lab.set_default_timeout(1000 * PATIENCE / 5)
    open_notebook(lab, f"{lab.host.url}/lite/lab/index.html?path=notebooks/{lesson.name}")
    check_notebook(lab, made("built-in", "handouts") / "notebooks" / lesson.name)
    if "your-proof" in lesson.read_text():
        check_proofs(lab)


def play(tab):
    """Run the board of lesson 0, and turn a cup."""
    run_cell(tab, "boards.Cups")
    board = tab.locator('[aria-roledescription="board"]')
    board.locator("button").first.wait_for()
    before = board.locator("img").get_attribute("alt")
    board.locator("button").first.click()
    wait_for(lambda: board.locator("img").get_attribute("alt") != before, "the move", 60)


@pytest.mark.parametrize("name", some(["browser", "firefox"], slice(1, 2)))
def test_work_survives_a_new_export_and_the_loss_of_the_network(
    playwright, request, name, site, made, invariants, tmp_path
):
    course = shutil.copytree(made("built-in", "handouts"), tmp_path / "course")
    assert export(invariants, "lite", tmp_path / "lite", course, "--lessons", "0-1").returncode == 0
    tab = request.getfixturevalue(name).new_page()
    second = FIRST.replace("00-start-here", "01-nim-xor")
    with Host(tmp_path) as host:
        open_notebook(tab, f"{host.url}/{second}")
        kept(tab)
        open_notebook(tab, f"{host.url}/{FIRST}")
        play(tab)
        wait_for(lambda: not tab.evaluate(f"{CURRENT}.model.dirty"), "the game to be saved", 60)

        for path in *course.glob("notebooks/0[01]-*.ipynb"), course / "plots/boards/cups.go":
            path.write_text(path.read_text().replace('"# ', '"# New ', 1).replace("upside down", "face down"))
        assert export(invariants, "lite", tmp_path / "lite", course).returncode == 0
        host.asked.clear()
        open_notebook(tab, f"{host.url}/{second}")
        kept(tab)
        assert tab.evaluate(f"{CURRENT}.model.cells.get(0).sharedModel.source").startswith("# New ")
        assert 0 < len([path for path in host.asked if "/go/" in path]) < 10

    open_notebook(tab, f"{host.url}/{FIRST}")
    saved = tab.evaluate(f"JSON.stringify({CURRENT}.model.toJSON())")
    assert "# New " not in saved and "invariants_values" in saved and "widget-view" not in saved
    play(tab)
    assert "face down" in tab.locator('[aria-roledescription="board"] img').get_attribute("alt")
    tab.close()
