"""What the first and the latest release wrote opens, upgrades and runs. They are built from git's history."""

import json
import os
import re
import shlex
import shutil
import subprocess

import nbclient
import nbformat
import pytest
from kernel_client import Kernel, is_idle
from support import PATIENCE, REPO, Lab, Machine, build
from test_controls import SQUARE, Page

RELEASE = (REPO / ".ci" / "release").read_text().strip()
FIRST = "4dbf0008ab1f85ce870ecc718297815602c55395"  # its packages differ most from today's
# Figures and boards now share one drawing of cups, bowls and tiles.
REDRAWN = re.compile(r"plots\.Cups\(|boards\.(Beans|Moments|Starts|Numbered|Swipes)\(")
# The finder's verdict was corrected: where moves can always be made and undone, it does promise something.
REWORDED = (
    "That promises nothing: the goal may still be out of reach.",
    "That promises nothing, unless moves can always be made and undone.",
)
# A control's stored form now says that running the cell is enough.
OLD_ADVICE = re.compile(r"edit (the last \w+ of )?show\.\w+ (to put yours first )?and run the cell again")
ADVICE = "run the cell to change it, or edit its code"


def succeed(*argv, cwd=None):
    result = subprocess.run(argv, cwd=cwd, capture_output=True, text=True, timeout=2 * PATIENCE)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def built(commit, source):
    git = shutil.which("git") or "false"
    archive = subprocess.run([git, "archive", commit], cwd=REPO, capture_output=True)
    if archive.returncode != 0:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this needs git and the project's history")
    subprocess.run(["tar", "-x"], cwd=source, input=archive.stdout, check=True)
    build(source, "invariants")
    return source / "invariants"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return built(RELEASE, tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return built(FIRST, tmp_path_factory.mktemp("first"))


def files_under(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_an_untouched_working_copy_becomes_a_new_one(first, release, invariants, tmp_path):
    succeed(invariants, "init", tmp_path / "new")
    for old, binary in (tmp_path / "first", first), (tmp_path / "latest", release):
        succeed(binary, "init", old)
        assert "Kept" not in succeed(invariants, "init", old)
        assert files_under(old) == files_under(tmp_path / "new")


def test_the_releases_lessons_show_the_same_on_the_new_packages(release, invariants, tmp_path):
    succeed(release, "init", tmp_path)
    lessons = sorted(tmp_path.glob("notebooks/*.ipynb"))
    for lesson in lessons:  # as saving them would
        lesson.write_bytes(lesson.read_bytes() + b"\n")
    assert f"Kept {len(lessons)} files that you changed" in succeed(invariants, "init", tmp_path)
    before = [
        nbformat.reads(OLD_ADVICE.sub(ADVICE, lesson.read_text().replace(*REWORDED)), 4) for lesson in lessons
    ]
    succeed(invariants, "run", "--write", *lessons)
    for lesson, old in zip(lessons, before):
        for was, now in zip(old.cells, nbformat.read(lesson, 4).cells):
            if REDRAWN.search(was.source):
                for output in was.outputs + now.outputs:
                    output.data.pop("image/png", None)
            assert was.get("outputs") == now.get("outputs"), f"{lesson.name}, cell {was.id}"


def test_homework_that_the_release_set_and_marked_keeps_its_marks(release, invariants, tmp_path):
    (tmp_path / "class.csv").write_text("id,name\n1001.0,Ada Byron\n1002.0,Carl Gauss\n")
    cell = nbformat.v4.new_markdown_cell("# Chords, 3 points\nWhy?", metadata={"tags": ["proof"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "w.ipynb")
    assign, grade = "assign w.ipynb week --roster class.csv", "grade week week/students marks"
    for command in assign, grade:
        succeed(release, *command.split(), cwd=tmp_path)
    edit(tmp_path / "marks/marks.csv", "Ada Byron,0,0", "Ada Byron,0,2.5")
    assert "(0 new)" in succeed(invariants, *assign.split(), cwd=tmp_path)
    succeed(invariants, *grade.split(), cwd=tmp_path)
    assert "1001.0,Ada Byron,2.5,2.5" in (tmp_path / "marks/marks.csv").read_text()


def test_edits_survive_an_upgrade_and_the_one_that_breaks_it_is_named(first, invariants, tmp_path):
    course = tmp_path / "my course"
    succeed(first, "init", course)
    edit(course / "plots/theme.go", "0x1d5a9e", "0x123456")
    edit(course / "internal/display/display.go", "Plain is", "My Plain is")  # the course has dropped this one
    edit(course / "plots/cups.go", "upside down", "face down")  # and this calls a function that has gone

    result = subprocess.run([invariants, "init", course], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    advice = result.stdout[result.stdout.index("does not compile because of 2 files") :]
    assert "internal/display/display.go is not part of this version" in advice
    assert "plots/cups.go takes the place of this version's own. Go says: " in advice
    assert "theme.go" not in advice and "ready" not in advice

    for line in advice.splitlines():
        if line.startswith("  mv "):
            succeed(*shlex.split(line))
    assert "The course is ready" in succeed(invariants, "init", course)
    succeed(invariants, "run", course / "notebooks/00-start-here.ipynb")
    assert "0x123456" in (course / "plots/theme.go").read_text()
    assert "face down" in (course / "plots/cups.go.mine").read_text()


OWN_EXERCISE = """package exercise

import "strconv"

func Triple(answer func(n int) int) {
	problem[int, int]{
		name: "triple", inputs: numbers(0, 100), args: strconv.Itoa,
		want: func(n int) int { return 3 * n },
		mistakes: []mistake[int, int]{{func(n int) int { return n ^ 3 }, "In Go, ^ is XOR."}},
	}.check(answer)
}
"""


def test_an_exercise_added_to_the_package_survives_an_upgrade(first, invariants, tmp_path):
    succeed(first, "init", tmp_path)
    (tmp_path / "notebooks/exercise/triple.go").write_text(OWN_EXERCISE)
    lesson = tmp_path / "notebooks/mine.ipynb"
    cell = nbformat.v4.new_code_cell("%%\nexercise.Triple(func(n int) int { return n ^ 3 })")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), lesson)
    assert "The course is ready" in succeed(invariants, "init", tmp_path)
    verdict = succeed(invariants, "run", lesson)
    assert "triple(0) returns 3, but it should return 0" in verdict and "^ is XOR" in verdict


def test_a_handout_opens_and_runs_on_its_own_packages(first, invariants, builtin_kernel, tmp_path):
    machine = Machine(tmp_path, "go", "jupyter-lab")
    handout = machine.home / "handout"
    succeed(first, "export", "handouts", handout, cwd=tmp_path)
    before = files_under(handout)
    with Lab(machine, invariants, "lab", "handout") as lab:
        assert "may not run" not in lab.output
    assert files_under(handout) == before

    assert "no file in it was replaced" in succeed(invariants, "init", handout)
    lesson = handout / "notebooks/01-nim-xor.ipynb"
    nbclient.execute(nbformat.read(lesson, 4), kernel_name=builtin_kernel, cwd=str(lesson.parent))
    with Kernel(builtin_kernel, handout / "notebooks") as kernel:
        page = Page(kernel)
        cell = page.run(SQUARE)
        kernel.until(page.start_move(page.controls(cell)[0], value=12), is_idle)
        assert page.text(cell) == ["[n]", "144"]


@pytest.mark.parametrize("kind", ["handouts", "site", "slides"])
def test_an_export_is_replaced_by_a_new_one(kind, release, invariants, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    succeed(release, "export", kind, old, "--lessons", "0-1", cwd=tmp_path)
    (old / "CNAME").write_text("mine")
    for out in old, new:
        succeed(invariants, "export", kind, out, "--lessons", "0-1", cwd=tmp_path)
    assert files_under(old) == {**files_under(new), "CNAME": b"mine"}
    assert json.loads((old / ".invariants-export.json").read_text())["version"] == 1
    if kind == "handouts":
        succeed(invariants, "run", "--check", old / "notebooks/00-start-here.ipynb")
