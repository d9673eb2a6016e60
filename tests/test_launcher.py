"""`invariants lab`, with a JupyterLab on PATH."""

import json
import re
import shutil
import socket
import urllib.error

import psutil
import pytest
from support import LESSONS, REPO, TEST_TOOLS, WITHOUT_WIDGETS, Lab, Machine, Server, all_gone, wait_for

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path, "go", "jupyter-lab")


def kernel_command(lab):
    return lab.api("kernelspecs")["kernelspecs"]["gonb"]["spec"]["argv"]


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_session_is_private_and_leaves_nothing_behind(invariants, machine):
    own = machine.home / ".jupyter"
    own.mkdir()
    (own / "jupyter_server_config.py").write_text("c.ServerApp.token = ''\nc.ServerApp.base_url = '/mine/'\n")
    before = files_under(own)
    machine.fake("browser", f'echo "$1" > {machine.home}/opened')
    machine.env["BROWSER"] = "browser"

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Lab(machine, invariants, "lab", "--port", str(port)) as lab:
            assert f"Port {port} is taken, so this is port {lab.port}" in lab.output
            assert "Installing" not in lab.output
            assert "/lab/tree/notebooks/00-start-here.ipynb?" in lab.url
            opened = machine.home / "opened"
            wait_for(lambda: opened.exists() and opened.read_text().strip() == lab.url, "the browser", 20)

            with pytest.raises(urllib.error.HTTPError, match="403"):
                Server(lab.base, "wrong").api("contents")
            assert kernel_command(lab)[:2] == [str(invariants), "kernel"]
            lab.api("contents/notebooks/00-start-here.ipynb")
            lab.api("kernels", {"name": "gonb"})
            processes = lab.descendants()
            sockets = [c for p in processes if not all_gone([p]) for c in p.net_connections()]
            assert {c.laddr.ip for c in sockets if c.status == psutil.CONN_LISTEN} == {"127.0.0.1"}

            assert lab.interrupt() == 0
            assert lab.output.endswith("Stopped.\n")
            assert all_gone(processes)

    assert files_under(own) == before
    assert not list(machine.home.glob(".local/**/jupyter/**/*"))
    assert not list(machine.tmp.glob("invariants-lab-*"))
    assert (machine.home / "invariants-course" / "go.mod").exists()


def test_the_server_does_not_outlive_a_killed_launcher(invariants, machine):
    with Lab(machine, invariants, "lab", REPO) as lab:
        lab.expect("No browser was found")
        lab.api("kernels", {"name": "gonb"})
        processes = lab.descendants()
        lab.process.kill()
        wait_for(lambda: all_gone(processes), "the server to stop", 60)


def test_shutting_down_from_the_file_menu_ends_the_launcher(invariants, machine):
    with Lab(machine, invariants, "lab", REPO, "--no-browser") as lab:
        lab.api("shutdown", {})
        assert lab.process.wait(60) == 0


def test_the_users_own_gonb_wins_unless_the_builtin_kernel_is_asked_for(invariants, machine):
    machine.fake("gonb", "exit 1")
    with Lab(machine, invariants, "lab", REPO) as lab:
        assert kernel_command(lab) == [str(machine.bin / "gonb"), "--kernel", "{connection_file}"]
        assert "will be static pictures. For live ones, start again with --kernel builtin" in lab.output
    with Lab(machine, invariants, "lab", REPO, "--kernel", "builtin") as lab:
        assert kernel_command(lab)[0] == str(invariants)


def test_a_jupyterlab_that_crashes_is_reported(invariants, machine):
    machine.fake("jupyter-lab", '[ "$1" = --version ] && echo 4.2.0 && exit; echo "no tornado" >&2; exit 1')
    result = machine.run(invariants, "lab", REPO)
    assert result.returncode == 1
    assert result.stderr == "invariants: JupyterLab stopped while starting: no tornado\n"


def test_an_old_jupyterlab_is_passed_over(invariants, machine):
    machine.fake("jupyter-lab", "echo 3.6.8")
    assert "is not a working JupyterLab 4" in machine.run(invariants, "lab", REPO).stdout


def test_a_jupyterlab_that_cannot_show_boards_is_used_only_if_need_be(invariants, machine):
    real = TEST_TOOLS / "jupyter-lab"
    machine.fake("jupyter-lab", f'[ "$1" = --version ] && echo 4.2.7 && exit; exec {real} "$@"')
    with Lab(machine, invariants, "lab", REPO) as lab:
        assert re.search("(?s)older than 4.3.*That failed: .*needs Python.*will be static", lab.output)
    machine.fake("jupyter-lab", WITHOUT_WIDGETS)
    with Lab(machine, invariants, "lab", REPO, "--no-install") as lab:
        assert re.search("lacks anywidget.*\nBoards will be static", lab.output)


def test_without_go_modules_or_a_network_it_opens_and_says_what_to_do(invariants, machine, tmp_path):
    machine.env.update(GOMODCACHE=str(tmp_path / "modules"), GOPROXY="off")
    with Lab(machine, invariants, "lab", REPO) as lab:
        assert "their cells may not run: gonum/plot could not be downloaded" in lab.output
        assert '"With no network"' in lab.output


def test_go_settings_that_forbid_a_workspace_are_set_aside(invariants, machine):
    machine.env.update(GOWORK="off", GO111MODULE="off", GOFLAGS="-mod=mod")
    with Lab(machine, invariants, "lab", REPO) as lab:
        assert "may not run" not in lab.output


def test_a_control_is_saved_in_its_static_form(invariants, machine):
    def saved_forms(lab, kernel):
        data = {WIDGET_VIEW: {"model_id": "1"}, "text/plain": "beans = 20"}
        output = {"output_type": "display_data", "data": data, "metadata": {}}
        cell = {"cell_type": "code", "source": "", "metadata": {}, "execution_count": 1, "outputs": [output]}
        metadata = {"kernelspec": {"name": kernel, "display_name": kernel}}
        notebook = {"cells": [cell], "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
        lab.api("contents/mine.ipynb", {"type": "notebook", "content": notebook}, "PUT")
        saved = json.loads((machine.home / "course" / "mine.ipynb").read_text())
        return set(saved["cells"][0]["outputs"][0]["data"])

    with Lab(machine, invariants, "lab", "course") as lab:
        assert saved_forms(lab, "gonb") == {"text/plain"}
        assert saved_forms(lab, "python3") == {"text/plain", WIDGET_VIEW}


def test_a_workspace_above_the_checkout_and_the_temporary_folder_is_ignored(machine, tmp_path):
    (tmp_path / "go.work").write_text("go 1.26\nuse ./thesis\n")
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/go.mod").write_text("module thesis\ngo 1.26\n")
    checkout = machine.home / "checkout"
    shutil.copytree(REPO, checkout, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    machine.env.pop("GOWORK", None)
    machine.env["GOFLAGS"] = "-trimpath"  # or the copy would be compiled afresh
    machine.fake("gonb", "exit 1")
    for kernel in "builtin", "gonb":
        with Lab(machine, checkout / "scripts/lab", "--kernel", kernel) as lab:
            assert "may not run" not in lab.output

    # The set-up line, as GoNB runs it.
    cells = json.loads(LESSONS[0].read_text())["cells"]
    (line,) = (line for cell in cells for line in cell["source"] if line.startswith("!*"))
    (machine.tmp / "go.mod").write_text("module cell\ngo 1.26\n")
    machine.env["GONB_DIR"] = str(checkout / "notebooks")
    assert machine.run("bash", "-c", line[2:], cwd=machine.tmp).stderr == ""
    assert str(checkout) in (machine.tmp / "go.work").read_text()
