"""A binary goes on working when Go is upgraded under it."""

import os
import subprocess

import pytest
from kernel_client import Kernel
from support import REPO, go_env

NEWEST = (REPO / ".ci" / "newest-go").read_text().strip()


@pytest.fixture(scope="module")
def kernel(builtin_kernel, tmp_path_factory):
    if go_env("GOVERSION").split(".")[1] >= NEWEST.split(".")[1]:
        pytest.skip(f"the binary is not built with a Go older than {NEWEST}")
    env = {**os.environ, "GOTOOLCHAIN": NEWEST}
    found = subprocess.run(["go", "env", "GOROOT"], env=env, capture_output=True, text=True)
    if found.returncode != 0:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{NEWEST} cannot be had: {found.stderr}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{found.stdout.strip()}/bin:{os.environ['PATH']}")
        patch.delenv("GOROOT", raising=False)
        with Kernel(builtin_kernel, tmp_path_factory.mktemp("kernel")) as kernel:
            patch.undo()
            assert (
                kernel.run(f"%cd {REPO}/notebooks\n%%\nfmt.Print(runtime.Version())")
                .stream()
                .endswith(NEWEST)
            )
            yield kernel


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
