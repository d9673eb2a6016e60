"""Lessons run through nbclient and show what they have stored. The Go tests run them all without Jupyter."""

import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from outputs import difference
from support import LESSONS, PATIENCE, kernel_spec, some


def check(lesson):
    stored = nbformat.read(lesson, as_version=4)
    fresh = nbformat.read(lesson, as_version=4)
    NotebookClient(fresh, timeout=PATIENCE, resources={"metadata": {"path": lesson.parent}}).execute()
    problems = {
        cell.id: problem
        for cell, run in zip(stored.cells, fresh.cells)
        if cell.cell_type == "code" and (problem := difference(cell.outputs, run.outputs))
    }
    assert not problems


@pytest.mark.quick
def test_every_lesson_is_a_valid_notebook():
    assert LESSONS
    for lesson in LESSONS:
        nbformat.validate(nbformat.read(lesson, as_version=4))


@pytest.mark.quick
@pytest.mark.parametrize("lesson", some(LESSONS, slice(2, 3)), ids=lambda path: path.stem)
def test_on_the_builtin_kernel(lesson, builtin_kernel):
    check(lesson)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
@pytest.mark.skipif(not shutil.which("gonb"), reason="real GoNB is not on PATH")
def test_on_gonb(lesson, tmp_path, monkeypatch):
    monkeypatch.delenv("GOWORK", raising=False)  # as the launcher does
    monkeypatch.setenv("JUPYTER_PATH", kernel_spec(tmp_path, "gonb", "--kernel"))
    check(lesson)
