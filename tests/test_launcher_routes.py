"""The launcher installs JupyterLab for real, with each tool that this machine has."""

import re
import shutil
import socket
import urllib.request

import pytest
from support import WITHOUT_WIDGETS, Lab, Machine, all_gone, wait_for


@pytest.fixture
def dead_index():
    """The address of a package index that refuses every connection."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


def has_widgets(lab):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(lab.url) as page:
        return {b'"anywidget"', b'"@jupyter-widgets/jupyterlab-manager"'} <= set(
            re.findall(rb'"[^" ]+"', page.read())
        )


def go_offline(machine, dead_index):
    machine.env.update(GOPROXY="off", no_proxy="127.0.0.1")
    machine.env.update(dict.fromkeys(["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"], dead_index))


@pytest.mark.parametrize("tool", ["uv", "micromamba", "mamba", "conda"])
def test_installs_once_and_then_starts_offline(invariants, tmp_path, tool, dead_index):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not on PATH")
    machine = Machine(tmp_path / "a b", "go", tool, *(["python3"] if tool == "uv" else []))
    if tool == "uv":
        machine.fake("jupyter-lab", WITHOUT_WIDGETS)
    with Lab(machine, invariants, "lab") as lab:
        assert f"Installing JupyterLab with {tool}" in lab.output
        assert "did not work" not in lab.output
        assert ("lacks anywidget" in lab.output) == (tool == "uv")
        assert has_widgets(lab)
    go_offline(machine, dead_index)
    with Lab(machine, invariants, "lab") as lab:
        assert "Installing" not in lab.output
        assert "may not run" not in lab.output


def test_pip_after_a_failed_uv_an_interruption_and_a_race(invariants, tmp_path, dead_index):
    if not shutil.which("uv"):
        pytest.skip("uv is not on PATH")
    machine = Machine(tmp_path, "go", "uv", "python3")
    machine.env["UV_DEFAULT_INDEX"] = dead_index

    interrupted = Lab(machine, invariants, "lab")
    interrupted.expect(r"(?s)uv did not work: it cannot get packages.*with pip")
    installers = wait_for(interrupted.descendants, "an installer")
    assert interrupted.interrupt() == 0
    wait_for(lambda: all_gone(installers), "the installers to stop", 20)

    rivals = [Lab(machine, invariants, "lab") for _ in range(2)]
    try:
        with rivals[0] as a, rivals[1] as b:
            assert a.port != b.port
            assert (a.output + b.output).count("with pip") == 1
            assert "Waiting for another invariants" in a.output + b.output
            assert has_widgets(a) and has_widgets(b)
    finally:
        rivals[1].interrupt()


def test_with_no_tool_it_says_what_to_install(invariants, tmp_path):
    result = Machine(tmp_path, "go").run(invariants, "lab")
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    for advice in ("Python 3.9", "python3-venv", "uv", "micromamba"):
        assert advice in result.stderr
