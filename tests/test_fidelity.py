"""What lecturers write comes out of an export as JupyterLab shows it, or with a warning that names its cell.

tests/corpus has a formula on each line of one file, and Markdown cells between lines of %%%% in the other.
"""

import re
import subprocess

import pytest
from export_course import save
from nbformat import v4
from support import REPO, Lab, Machine, export, wait_for

FORMULAS = (REPO / "tests/corpus/formulas.txt").read_text().splitlines()
CORPUS = FORMULAS + (REPO / "tests/corpus/markdown.txt").read_text().split("\n%%%%\n")

SEEN = (REPO / "tests/corpus/seen.js").read_text()

# Where JupyterLab shows what no author means, an export shows this instead.
MEANT = {
    "| Item | Price |\n|---|---|\n| x | $16 |\n| y | $12 |": ["Item", "Price", "x", "$16", "y", "$12"],
    "| Before | After |\n|---|---|\n| $16 | $12 |": ["Before", "After", "$16", "$12"],
    "- tea costs $5\n- cake costs $6": ["teacosts$5cakecosts$6"],
    r"It costs \$5, or \$6 with tea.": ["Itcosts$5,or$6withtea."],
    "It costs <span>$</span>5, or <span>$</span>6 with tea.": ["Itcosts$5,or$6withtea."],
    '<p align="center">Centred</p>': ["Centred"],
}
# What JupyterLab can show and an export cannot.
LACKING = ["<video", "```mermaid", "@{.}"]
# MathJax 3 and 4 have different names for the same strokes.
STROKES = str.maketrans("∥⟂\ue429", "‖⊥⟶")


@pytest.fixture(scope="module")
def shown(browser, invariants, tmp_path_factory):
    """For each cell of the corpus: what JupyterLab shows, what the site shows, and the export's warnings."""
    machine = Machine(tmp_path_factory.mktemp("lecturer"), "go", "jupyter-lab")
    course, out = machine.home / "course", machine.home / "site"
    subprocess.run([invariants, "init", course], check=True, capture_output=True)
    cells = [v4.new_markdown_cell(source) for source in [*CORPUS, "# Corpus of $n$ cells"]]
    save(course / "notebooks" / "corpus.ipynb", *cells)
    result = export(invariants, "site", out, course, "--lessons", "corpus", "--static")
    assert result.returncode == 0, result.stderr
    warned = {int(n) - 1: text for n, text in re.findall(r"corpus.ipynb, cell (\d+): (.*)", result.stderr)}

    tab = browser.new_page(
        viewport={"width": 1600, "height": 130 * len(CORPUS)}
    )  # so that every cell is drawn
    tab.goto((out / "corpus.html").as_uri())
    ours = tab.locator("main > .cell").evaluate_all(SEEN)
    with Lab(machine, invariants, "lab", course, "--no-browser") as lab:
        tab.goto(f"{lab.base}/lab/tree/notebooks/corpus.ipynb?token={lab.token}&reset")
        rendered = tab.locator(".jp-MarkdownOutput")
        wait_for(lambda: rendered.count() == len(cells) and rendered.last.inner_text(), "the cells", 120)
        rendered.last.locator("math").wait_for(state="attached")
        tab.evaluate("document.fonts.ready")
        theirs = rendered.evaluate_all(SEEN)
        tab.close()
    assert len(ours) == len(theirs)
    return {source: (theirs[i], ours[i], warned.get(i)) for i, source in enumerate(CORPUS)}


def test_warnings_name_the_mistakes_and_nothing_else(shown):
    for source, (theirs, _, warning) in shown.items():
        mistaken = any(formula["mistaken"] for formula in theirs["formulas"])
        assert bool(warning) == (mistaken or any(part in source for part in LACKING)), source


def test_text_looks_the_same(shown):
    for source, (theirs, ours, warning) in shown.items():
        if source in MEANT:
            assert [text for text, _ in ours["runs"]] == MEANT[source]
        elif not warning:
            assert ours["runs"] == theirs["runs"], source
    assert shown['<p align="center">Centred</p>'][1]["runs"] == [["Centred", "center"]]


def test_formulas_have_the_same_symbols_marks_and_height(shown):
    compared = 0
    for source, (theirs, ours, warning) in shown.items():
        if warning or source in MEANT:
            continue
        for want, got in zip(theirs["formulas"], ours["formulas"]):
            assert got["symbols"].translate(STROKES) == want["symbols"].translate(STROKES), source
            assert got["marks"] == want["marks"], source
            # A further line would add nearly 3 ex. The two versions pad rules and accents differently.
            assert got["height"] == pytest.approx(want["height"], abs=2), source
            compared += 1
    assert compared > len(FORMULAS)
