"""Times moves on an exported site, and edited cells in JupyterLite, in Chromium, and weighs JupyterLite.

GoNB takes turns at the cells, if it is on PATH.
"""

import gzip
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from conftest import CHROMIUM_FLAGS, CHROMIUM_NAMES, on_path
from lite_page import BARE, EXECUTE, kept, open_notebook
from playwright.sync_api import sync_playwright
from support import LESSONS, REPO, Host, all_live

sys.path.append(str(REPO / "scripts"))
from bench import SET_UP, Kernel, figure_cell

RUNS = 15
MOVE = """async live => {
    const slider = live.querySelector("[type=range]");
    const undo = [...live.querySelectorAll("button")].find(b => b.textContent == "Undo");
    const drawn = new Promise(done => live.addEventListener("redrawn", done, {once: true}));
    const start = performance.now();
    if (undo) {
        (undo.ariaDisabled == "false" ? undo : live.querySelector("[aria-roledescription] button")).click();
    } else {
        slider.value = +slider.value + (slider.value == slider.min ? 1 : (live.step = -(live.step ?? 1)));
        slider.dispatchEvent(new Event("input"));
    }
    await drawn;
    await Promise.all([...live.querySelectorAll("img")].map(image => image.decode()));
    return performance.now() - start;
}"""


def exercise_cell(edit):
    return f"func balancer(n int) int {{ return n + {edit} }}\n%%\nexercise.Balancer(balancer)"


def median(run):
    return statistics.median([run(i) for i in range(RUNS + 3)][3:])


def time_moves(tab, url):
    times = {"board": [], "slider": []}
    for lesson in LESSONS:
        tab.goto(f"{url}/{lesson.stem}.html")
        all_live(tab)
        for kind, has in (
            ("board", ":has([aria-roledescription])"),
            ("slider", ":has([type=range]):not(:has(button))"),
        ):
            for live in tab.locator(f"[data-live]{has}").all()[:1]:
                times[kind].append(round(median(lambda _, live=live: live.evaluate(MOVE))))
    for kind, all_ in times.items():
        print(f"A move of each lesson's first {kind}: {all_} ms, median {statistics.median(all_):.0f}")


def weigh(browser, host, site):
    """Print what a first visit needs before an exercise can run, and what the offline copy holds."""
    context = browser.new_context(service_workers="block")
    context.route("**/go/*", lambda route: route.abort())
    tab = context.new_page()
    host.asked.clear()
    tab.goto(f"{host.url}/lite/lab/index.html?path=notebooks/01-nim-xor.ipynb")
    tab.locator(".jp-Cell mjx-container").first.wait_for(state="attached", timeout=120_000)
    tab.wait_for_load_state("networkidle")
    context.close()
    asked = {path.split("?")[0].split("/lite/")[-1] for path in host.asked}
    files = json.loads((site / "export.json").read_text())["files"]
    first = [path for path, file in files.items() if path in asked or file.get("when") == "first"]
    whole = [path for path, file in files.items() if file.get("when") != "never"]
    for name, paths in ("Before a first exercise", first), ("The offline copy", whole):
        go = sum(files[path]["size"] for path in paths if path.startswith("go/"))
        rest = [(site / path).read_bytes() for path in paths if not path.startswith("go/")]
        plain, packed = sum(map(len, rest)), sum(len(gzip.compress(content, 6)) for content in rest)
        print(f"{name}: Go {go / 1e6:.1f} MB, the rest {plain / 1e6:.1f}, or {packed / 1e6:.1f} compressed")


def time_cells(tab, url, gonb):
    start = time.monotonic()
    open_notebook(tab, f"{url}/lite/lab/index.html?path=notebooks/00-start-here.ipynb")
    print(f"First visit, until the kernel is idle: {time.monotonic() - start:.1f} s")
    kept(tab)
    tab.evaluate(BARE, "notebooks/bare.ipynb")

    def run(code):
        outputs, took = json.loads(tab.evaluate(EXECUTE, code))
        assert not any(output["output_type"] == "error" for output in outputs), outputs
        return took

    run(SET_UP)
    print(f"First figure: {run(figure_cell(99)):.0f} ms")
    for name, cell in ("exercise", exercise_cell), ("figure", figure_cell):
        pairs = [(run(cell(i)), gonb.run(cell(i)) if gonb else 0) for i in range(RUNS + 3)][3:]
        lite, native = map(statistics.median, zip(*pairs))
        print(
            f"Edited {name}: {lite:.0f} ms"
            + (f"; GoNB {native:.0f} ms, a ratio of {lite / native:.2f}" if gonb else "")
        )


def main(folder, cleanup):
    subprocess.run(
        ["go", "run", "./cmd/invariants", "export", "site", folder / "site", "--lite"], cwd=REPO, check=True
    )
    gonb = shutil.which("gonb") and Kernel(folder / "gonb", ["gonb", "--kernel"], cleanup)
    if gonb:
        gonb.run('import "github.com/invariants/invariants/notebooks/exercise"')
    host, playwright = cleanup.enter_context(Host(folder / "site")), cleanup.enter_context(sync_playwright())
    browser = playwright.chromium.launch(executable_path=on_path(CHROMIUM_NAMES), args=CHROMIUM_FLAGS)
    weigh(browser, host, folder / "site/lite")
    tab = browser.new_page()
    time_moves(tab, host.url)
    time_cells(tab, host.url, gonb)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        main(Path(scratch), stack)
