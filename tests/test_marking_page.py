"""A teacher marks proofs on the marking page, from a file and by keyboard, and grades again."""

import csv
import struct
import subprocess
import zlib

import nbformat
import pytest
from nbformat import v4
from support import PHONE, violations

PROOFS = {
    "ada": 'So a<b and c>d. <img src="x" onerror="document.title = 1"><script>document.title = 1</script>',
    "bob": "![my page](page.png)",
    "cy": "It is clear.",
}


def png(width, height):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    head = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress((b"\0" + b"\xc0" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(pixels) + chunk(b"IEND")


class Homework:
    def __init__(self, invariants, home):
        self.invariants, self.home = invariants, home
        question = v4.new_markdown_cell("# Problem 1 (4 points)\n\nWhy?", metadata={"tags": ["proof"]})
        nbformat.write(v4.new_notebook(cells=[question]), home / "week.ipynb")
        (home / "class.csv").write_text("id,name\nada,Ada\nbob,Bob\ncy,Cy\n")
        self.run("assign", "week.ipynb", "set", "--roster", "class.csv")
        for student, proof in PROOFS.items():
            self.hand_in(student, proof)
        (home / "in/bob/page.png").write_bytes(png(900, 1200))

    def run(self, *args):
        subprocess.run([self.invariants, *args], cwd=self.home, check=True)

    def hand_in(self, student, proof):
        sheet = nbformat.read(self.home / f"set/students/{student}/week-{student}.ipynb", 4)
        next(cell for cell in sheet.cells if "goes here" in cell.source).source = proof
        (self.home / "in" / student).mkdir(parents=True, exist_ok=True)
        nbformat.write(sheet, self.home / "in" / student / "week.ipynb")

    def grade(self, out="marks"):
        self.run("grade", "set", "in", out)
        with (self.home / out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            return [row["problem1"] for row in csv.DictReader(file)]

    def page(self, name="marks/proofs/problem1"):
        return (self.home / f"{name}.html").as_uri()


@pytest.fixture
def homework(invariants, tmp_path):
    return Homework(invariants, tmp_path)


def boxes(tab):
    return [box.input_value() for box in tab.locator(".boxes input").all()]


def status(tab):
    return tab.get_by_role("status").inner_text()


def test_marks_typed_on_the_page_reach_the_table(homework, tab, axe):
    assert homework.grade() == homework.grade("other") == ["", "", ""]
    tab.goto(homework.page())
    assert "So a<b and c>d." in tab.inner_text("main") and tab.title() != "1"
    tab.keyboard.type("\n2,5")
    tab.keyboard.press("Tab")
    tab.keyboard.type("Why is c>d?\n7\n")
    assert "from 0 to 4" in tab.inner_text("[data-student=bob]") and "1 to correct" in status(tab)
    tab.keyboard.type("4\n")
    tab.reload()
    assert boxes(tab) == ["2,5", "4", ""] and status(tab) == "2 of 3 marked. 2 not saved yet."
    tab.keyboard.type("\n1")
    with tab.expect_download() as saved:
        tab.keyboard.press("Control+s")
    assert saved.value.suggested_filename == "week-problem1.marks.json" and "3 saved" in status(tab)
    saved.value.save_as(homework.home / "marks/week-problem1.marks.json")

    # Cy hands in again, and the teacher changes Bob's mark in the table after it has been taken up.
    assert homework.grade() == ["2.5", "4", "1"]
    homework.hand_in("cy", "By induction.")
    table = homework.home / "marks/marks.csv"
    table.write_bytes(table.read_bytes().replace(b"Bob,4,4", b"Bob,4,3"))
    assert homework.grade() == ["2.5", "3", ""]
    tab.reload()
    assert boxes(tab) == ["2.5", "3", ""] and status(tab) == "2 of 3 marked."
    assert "has changed since you marked it" in tab.inner_text("[data-student=cy] .flag")
    tab.get_by_label("Hide the marked").click()
    tab.get_by_role("textbox", name="Mark, out of 4").click()
    tab.keyboard.type("3.5")
    with tab.expect_download() as saved:
        tab.get_by_role("button", name="Save").click()
    saved.value.save_as(homework.home / "marks/week-problem1.marks (1).json")
    assert homework.grade() == ["2.5", "3", "3.5"]
    tab.goto(homework.page("marks/feedback/ada"))
    assert tab.inner_text("blockquote") == "Why is c>d?"

    tab.goto(homework.page("other/proofs/problem1"))
    assert boxes(tab) == ["", "", ""]
    tab.set_viewport_size(PHONE)
    for name in "marks/feedback/bob", "marks/proofs/problem1":
        tab.goto(homework.page(name))
        tab.locator("[alt='my page']").scroll_into_view_if_needed()
        tab.wait_for_function("() => document.querySelector('.picture').naturalWidth === 900")
        assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert violations(tab, axe) == []
    tab.get_by_role("button", name="Turn").click()
    shape = tab.locator(".picture").bounding_box()
    assert shape["width"] > shape["height"]


def test_a_mark_typed_for_an_earlier_answer_is_not_given_to_a_later_one(homework, tab):
    homework.grade()
    tab.goto(homework.page())
    tab.keyboard.type("\n4")
    homework.hand_in("ada", "Something else.")
    homework.grade()
    tab.reload()
    assert boxes(tab)[0] == "" and "has changed since you typed 4" in tab.inner_text("[data-student=ada]")
    with tab.expect_download() as saved:
        tab.keyboard.press("Control+s")
    saved.value.save_as(homework.home / "marks/week-problem1.marks.json")
    assert homework.grade() == ["", "", ""]
