"""Worksheets as they are printed, and a notebook as one file."""

import os
import subprocess

import pytest
from conftest import CHROMIUM_NAMES, on_path
from support import all_live, export, wait_for

SITE = "https://example.org/my%20course/"


def said(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


# Letter is the shorter, and the text is equally wide on both.
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_worksheets_are_short_and_lead_to_their_pages(invariants, tmp_path, paper):
    on_path(CHROMIUM_NAMES)
    everything = os.environ.get("INVARIANTS_TEST_ALL")
    lessons = "all" if everything else {"letter": "0,8,9", "a4": "0"}[paper]
    result = export(
        invariants, "worksheets", "out", tmp_path, "--url", SITE, "--pdf", paper, "--lessons", lessons
    )
    assert result.returncode == 0 and "Warning" not in result.stderr, result.stderr
    for key in (tmp_path / "out").glob("*-key.html"):
        sheet = said(on_path(["pdftotext"]), str(key).replace("-key.html", ".pdf"), "-")
        assert 2 <= sheet.count("\f") <= 4 and "Marking" not in sheet, key.name
        assert "Marking, out of" in said("pdftotext", key.with_suffix(".pdf"), "-")
    first = tmp_path / "out/00-start-here.pdf"
    assert f"({paper})" in said("pdfinfo", first).lower()
    said("pdftoppm", "-gray", "-r", "150", "-singlefile", first, tmp_path / "scan")
    assert said(on_path(["zbarimg"]), "--raw", "-q", tmp_path / "scan.pgm") == SITE + "00-start-here.html\n"


def test_a_single_page_plays_with_no_network(invariants, tmp_path, tab):
    subprocess.run([invariants, "export", "page", "0", "cups.html"], cwd=tmp_path, check=True)
    assert os.listdir(tmp_path) == ["cups.html"]
    tab.goto((tmp_path / "cups.html").as_uri())
    all_live(tab)
    assert tab.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")

    picture = tab.locator('[aria-roledescription="board"] img').first
    picture.scroll_into_view_if_needed()
    for cup in "turn cup 1", "turn cup 2":
        box = tab.get_by_role("button", name=cup).bounding_box()
        tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        all_live(tab)
    wait_for(lambda: "[3 4 5 6 7]" in picture.get_attribute("alt"), "two cups to be turned")

    tab.get_by_role("slider").first.press("ArrowRight")
    wait_for(
        lambda: tab.locator('[data-live] img[alt^="Turning 2 of 7 cups"]').count(), "the chart of 7 cups"
    )
