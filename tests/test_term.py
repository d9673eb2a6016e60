"""A term through the command line: write, release, set, answer through Jupyter, and mark."""

import csv
import re
import subprocess
import zipfile

import nbclient
import nbformat
import pytest
from nbformat import v4
from support import PHONE, REPO, WIDE, violations

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,nim (77)
    Points Possible,,,,,40.00
"Lovelace, Ada",11,,ada,A,
"Müller, Jürgen",12,,jm,A,
"=HYPERLINK(1)",13,,cy,A,
"""


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def said(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output["data"]["text/plain"] for output in outputs if "data" in output]


@pytest.fixture(scope="module")
def term(invariants, builtin_kernel, tmp_path_factory):
    home = tmp_path_factory.mktemp("term")

    def run(*args, status=0):
        result = subprocess.run([invariants, *args], cwd=home, capture_output=True, text=True)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout + result.stderr

    # The teacher writes the manual's exercise, at first with a wrong solution.
    run("init", "course")
    manual = (REPO / "docs/authoring.md").read_text()
    cells = [v4.new_code_cell(code) for code in re.findall(r"(?ms)^```go\n(.*?)^```$", manual)[:2]]
    fold = re.search(r"(?s)````markdown\n(.*?)````", manual)[1]
    mine = "course/notebooks/50-mine.ipynb"
    for solution, status, word in ("42", 1, "cell 3"), ("n + n + n", 0, "passed"):
        answer = v4.new_markdown_cell(fold.replace("n + n + n", solution))
        nbformat.write(v4.new_notebook(cells=[*cells, answer]), home / mine)
        assert word in run("check", mine, status=status)

    # A student gets it in the second week, and can do it with no reference answer in sight.
    run("export", "handouts", "edition", "--from", "course", "--lessons", "0")
    run("init", "ada", "--from", "edition")
    run("export", "handouts", "edition", "--from", "course", "--lessons", "0,50")
    assert "Wrote 1 file" in run("init", "ada", "--from", "edition")
    text = (home / "ada/notebooks/50-mine.ipynb").read_text()
    assert not re.search(r"3 \* n|n \+ n", text)
    lesson = nbformat.reads(text.replace("panic(exercise.TODO)", "return n ^ 3"), 4)
    nbclient.execute(lesson, kernel_name=builtin_kernel, cwd=str(home / "ada/notebooks"))
    assert "In Go, ^ is XOR." in said(lesson)[0]

    (home / "class.csv").write_text(CANVAS)
    ready = home / "course/notebooks/sheets/nim.ipynb"
    assert "Warning" not in run("assign", ready, "week3", "--roster", "class.csv")
    solutions = re.findall(r"(?s)```go\n(.*?)```", "".join(c.source for c in nbformat.read(ready, 4).cells))
    with zipfile.ZipFile(home / "in.zip", "w") as archive:
        for number, right in (11, True), (12, False):
            sheet = nbformat.read(home / f"week3/students/{number}/nim-{number}.ipynb", 4)
            nbformat.validate(sheet)
            starters = [cell for cell in sheet.cells if "exercise" in cell.metadata.get("tags", [])]
            for cell, solution in zip(starters, solutions):
                code = solution if right else solution.replace(" / 6", "").replace("a/%d", "a%%%d")
                cell.source = code + cell.source[cell.source.index("%%") :]
            proof = next(cell for cell in sheet.cells if "goes here" in cell.source)
            proof.source = r"Each heap is $\bigoplus_j h_j \le \sum_j h_j$. <script>alert(1)</script>"
            nbclient.execute(sheet, kernel_name=builtin_kernel, cwd=str(home / "ada/notebooks"))
            verdicts = " ".join(verdict[:5] for verdict in said(sheet))
            assert verdicts == "Noted Right {0} Noted {0}".format("Right" if right else "Not y")
            archive.writestr(f"someone_{number}_900{number}_renamed.ipynb", nbformat.writes(sheet))

    grade = ("grade", "week3", "in.zip", "marks", "--gradebook", "class.csv")
    assert "3 of 3" in run(*grade)
    marks = home / "marks/marks.csv"
    marks.write_bytes(marks.read_bytes().replace(b",17,2,4,,", b",17,2,4,2.5,"))
    run(*grade)
    return home / "marks"


def test_the_marks_reach_the_gradebook(term):
    got = [(row["name"], row["total"], row["traps"], row["question3"]) for row in rows(term / "marks.csv")]
    assert got == [
        ("Lovelace, Ada", "19.5", "4", "2.5"),
        ("Müller, Jürgen", "8", "0", ""),
        ("'=HYPERLINK(1)", "0", "0", "0"),
    ]
    assert [row["nim (77)"] for row in rows(term / "gradebook-upload.csv")] == ["40.00", "31.2", "", ""]


def test_the_pages_are_accessible_and_linked(term, tab, axe):
    for path in term.glob("**/*.html"):
        for scheme, screen in ("light", WIDE), ("dark", PHONE):
            tab.emulate_media(color_scheme=scheme)
            tab.set_viewport_size(screen)
            tab.goto(path.as_uri())
            assert tab.evaluate("document.documentElement.scrollWidth") <= screen["width"], path
            assert violations(tab, axe) == [], (path, scheme)
    tab.goto((term / "summary.html").as_uri())
    tab.click("text=all six orders")
    tab.click("details[open] >> text=Müller")
    assert "traps(2) returns 6, but it should return 1" in tab.inner_text("main")
    tab.go_back()
    tab.click("a >> text=question3")
    assert tab.locator("main math").count() == 2 and "share a column" in tab.inner_text("aside")
