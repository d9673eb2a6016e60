"""A binary goes on working when Go is upgraded under it."""

import os
import re
import subprocess

import pytest
from kernel_client import Kernel
from support import REPO, Host, all_live, build, export, go_env, kernel_spec, some


def minor(version):
    return int(re.match(r"go1\.(\d+)", version)[1])


# The Go on PATH is one of the two, whichever it is.
HERE = go_env("GOVERSION")
OLDEST = "go" + re.search(r"(?m)^go (\S+)", (REPO / "go.mod").read_text())[1]
NEWEST = HERE if minor(HERE) > minor(OLDEST) else (REPO / ".ci" / "newest-go").read_text().strip()


@pytest.fixture(scope="module")
def older(invariants, tmp_path_factory):
    """A binary that the oldest Go has built. The newest is on PATH meanwhile."""
    assert minor(NEWEST) > minor(OLDEST), ".ci/newest-go must name a newer Go than go.mod does"
    roots = {}
    for version in NEWEST, (OLDEST if HERE == NEWEST else HERE):
        env = {**os.environ, "GOTOOLCHAIN": version}
        found = subprocess.run(["go", "env", "GOROOT"], env=env, capture_output=True, text=True)
        if found.returncode != 0:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{version} cannot be had: {found.stderr}")
        roots[version] = found.stdout.strip()
    if HERE == NEWEST:
        build(REPO, invariants := tmp_path_factory.mktemp("older") / "invariants", GOTOOLCHAIN=OLDEST)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{roots[NEWEST]}/bin:{os.environ['PATH']}")
        patch.setenv("JUPYTER_PATH", kernel_spec(tmp_path_factory.mktemp("jupyter"), invariants, "kernel"))
        patch.delenv("GOROOT", raising=False)
        yield invariants


@pytest.fixture(scope="module")
def kernel(older, tmp_path_factory):
    with Kernel("gonb", tmp_path_factory.mktemp("kernel")) as kernel:
        assert kernel.run(f"%cd {REPO}/notebooks\n%%\nfmt.Print(runtime.Version())").stream().endswith(NEWEST)
        yield kernel


@pytest.mark.parametrize("flags", some([[], ["--lite"]], slice(1)), ids=str)
def test_an_export_is_live(older, browser, tmp_path, flags):
    result = export(older, "site", tmp_path / "site", tmp_path, "--lessons", "0", *flags)
    assert result.returncode == 0 and "Warning" not in result.stderr, result.stderr
    with Host(tmp_path / "site") as host, browser.new_page() as tab:
        tab.goto(f"{host.url}/00-start-here.html")
        all_live(tab)
        tab.get_by_role("button", name="turn cup 1", exact=True).first.click()
        tab.get_by_alt_text("Turn 1 more").wait_for()


def test_figures_and_new_syntax_work(kernel):
    assert "image/png" in kernel.run("%%\nshow.Plot(plots.Heaps(1, 2))").of("display_data")[0]["data"]
    code = "type T struct{}\nfunc (T) Same[V any](v V) V { return v }\n%%\nfmt.Print(T{}.Same(7))"
    assert kernel.run(code).stream() == "7"


@pytest.mark.parametrize(
    "code, name", [("fmt.Sprintl", "Sprintln"), ("beans.Sol", "Solve"), ("rand.New(nil).Int64", "Int64N")]
)
def test_tab_works(kernel, code, name):
    assert name in kernel.request("complete_request", code="%%\n" + code)["matches"]


def test_syntax_that_it_cannot_read_is_put_down_to_its_age_once(kernel):
    first, second = (kernel.run("%%\nx := 1 2").report for _ in range(2))
    assert "go install ./cmd/invariants" in first and NEWEST in first
    assert "go install" not in second
