"""Every lesson runs through nbclient on both kernels, and shows what it has stored."""

import json
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from outputs import difference
from support import LESSONS, PATIENCE

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def check(lesson):
    stored = nbformat.read(lesson, as_version=4)
    nbformat.validate(stored)
    fresh = nbformat.read(lesson, as_version=4)
    NotebookClient(fresh, timeout=PATIENCE, resources={"metadata": {"path": lesson.parent}}).execute()
    problems = {
        cell.id: problem
        for cell, run in zip(stored.cells, fresh.cells)
        if cell.cell_type == "code" and (problem := difference(cell.outputs, run.outputs))
    }
    assert not problems


def test_there_are_lessons():
    assert LESSONS


@each_lesson
def test_on_the_builtin_kernel(lesson, builtin_kernel):
    check(lesson)


@each_lesson
@pytest.mark.skipif(not shutil.which("gonb"), reason="real GoNB is not on PATH")
def test_on_gonb(lesson, tmp_path, monkeypatch):
    folder = tmp_path / "kernels" / "gonb"
    folder.mkdir(parents=True)
    spec = {"argv": ["gonb", "--kernel", "{connection_file}"], "display_name": "GoNB", "language": "go"}
    (folder / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.delenv("GOWORK", raising=False)  # as the launcher does
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    check(lesson)
