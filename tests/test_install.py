"""The binary alone is enough: copied elsewhere or installed from git, with its source gone."""

import json
import shutil
import subprocess

import nbformat
import pytest
from support import LESSONS, Lab, Machine, go_env

MODULE = "github.com/invariants/invariants"


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path, "go", "jupyter", "jupyter-lab", "jupyter-execute")


def succeed(machine, *argv, cwd=None):
    result = machine.run(*argv, cwd=cwd)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_a_copied_binary_runs_a_students_own_notebook_in_a_subfolder(invariants, machine):
    binary = shutil.copy(invariants, machine.home / "my invariants")
    course = machine.home / "Мой курс (2)"
    succeed(machine, binary, "init", course.name)
    assert not [p for p in course.rglob("*") if p.name.endswith("_test.go") or "checkpoint" in p.name]
    assert sorted(p.name for p in course.glob("notebooks/*.ipynb")) == [p.name for p in LESSONS]

    notebook = nbformat.read(LESSONS[0], as_version=4)
    setup = next(cell for cell in notebook.cells if "setup" in cell.metadata.get("tags", []))
    mine = nbformat.v4.new_code_cell(f'import "{MODULE}/solvers/tiles"\n%%\nfmt.Printf("%T", tiles.Swipe)')
    notebook.cells = [setup, mine]
    folder = course / "notebooks" / "домашняя работа"
    folder.mkdir()
    nbformat.write(notebook, folder / "week 1.ipynb")

    succeed(machine, binary, "kernel", "install")
    succeed(machine, "jupyter-execute", "--inplace", folder / "week 1.ipynb")
    assert nbformat.read(folder / "week 1.ipynb", as_version=4).cells[1].outputs[0].text == "tiles.Rule"


def test_a_changed_lesson_is_kept_and_can_be_renewed(invariants, machine):
    succeed(machine, invariants, "init", "курс 1")
    lesson = machine.home / "курс 1" / "notebooks" / LESSONS[0].name
    mine = lesson.read_bytes() + b"\n"
    lesson.write_bytes(mine)
    with Lab(machine, invariants, "lab", "курс 1") as lab:
        assert lab.api(f"contents/notebooks/{lesson.name}")["type"] == "notebook"
    for output in (lab.output, succeed(machine, invariants, "init", "курс 1")):
        assert f"Kept 1 file that you changed:\n  notebooks/{lesson.name}\nTo get a fresh one, move" in output
    assert lesson.read_bytes() == mine

    lesson.rename(lesson.with_name("mine.ipynb"))
    succeed(machine, invariants, "init", "курс 1")
    assert lesson.read_bytes() == LESSONS[0].read_bytes()


def test_go_install_from_a_git_url(repo, machine, tmp_path):
    if not shutil.which("git"):
        pytest.skip("git is not on PATH")
    source = tmp_path / "source"
    shutil.copytree(repo, source, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    (source / "invariants").unlink(missing_ok=True)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for args in (["init"], ["add", "."], ["commit", "-m", "Course"], ["tag", "v0.1.0"]):
        succeed(machine, *git, *args, cwd=source)
    succeed(machine, "git", "config", "--global", f"url.file://{source}.insteadOf", f"https://{MODULE}")

    # A module cache of its own keeps this made-up version out of the real one.
    modules = tmp_path / "modules"
    machine.env.update(GOPRIVATE="github.com/invariants", GOBIN=str(machine.bin), GOMODCACHE=str(modules))
    machine.env.update(GOPROXY=f"file://{go_env('GOMODCACHE')}/cache/download")
    machine.env.update(GOSUMDB="off", GOFLAGS="-modcacherw -trimpath")
    succeed(machine, "go", "install", f"{MODULE}/cmd/invariants@v0.1.0")
    shutil.rmtree(source)
    shutil.rmtree(modules)
    machine.env.update(GOMODCACHE=go_env("GOMODCACHE"))

    assert succeed(machine, "invariants", "--version").startswith("invariants version v0.1.0 ")
    with Lab(machine, "invariants", "lab", "course") as lab:
        assert "may not run" not in lab.output
    succeed(machine, "invariants", "run", "--check", f"course/notebooks/{LESSONS[0].name}")


@pytest.mark.parametrize("go", [None, "echo go version go1.19.8 linux/amd64; [ $1 = version ]"])
def test_a_missing_or_old_go_is_named(invariants, repo, tmp_path, go):
    machine = Machine(tmp_path)
    if go:
        machine.fake("go", go)
    for argv, status in ([invariants, "lab"], 1), ([invariants, "init", "c"], 0), ([repo / "scripts/lab"], 1):
        result = machine.run(*argv)
        assert result.returncode == status
        assert result.stderr.count("\n") == 1
        assert "or later" in result.stderr and "https://go.dev/dl/" in result.stderr


def test_jupyter_finds_the_kernel_where_it_was_installed(invariants, machine):
    succeed(machine, invariants, "kernel", "install")
    machine.add("jupyter-kernelspec")
    specs = json.loads(succeed(machine, "jupyter-kernelspec", "list", "--json"))["kernelspecs"]
    assert specs["gonb"]["spec"]["argv"][0] == str(invariants)
    assert "built-in" in specs["gonb"]["spec"]["display_name"]


def test_bash_completes_commands_and_kernels(invariants):
    script = subprocess.check_output([invariants, "completion", "bash"], text=True)
    subprocess.run(["bash", "-n"], input=script, text=True, check=True)
    for typed, offered in (["la"], "lab\t"), (["lab", "--kernel", ""], "builtin\n"):
        assert offered in subprocess.check_output([invariants, "__complete", *typed], text=True)
