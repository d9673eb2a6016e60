"""Time cells from Shift-Enter to idle, and print the medians as a Markdown table.

The two kernels take turns at each cell, so a busy machine slows both alike.
"""

from __future__ import annotations

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Callable

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

REPO = Path(__file__).resolve().parent.parent
PATIENCE = 600  # seconds
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

SET_UP = f"""!*rm -f go.work && GOWORK=off go work init . "{REPO}"
%noautoget
import "github.com/invariants/invariants/plots"
import "github.com/invariants/invariants/plots/show"

func draw(beans int) {{ show.Plot(plots.SpaceTime(beans)) }}
"""


def figure_cell(edit: int) -> str:
    return f'%%\nfmt.Println({edit})\ndraw(show.Slider("beans", 1, 200, {20 + edit % 10}))'


def text_cell(edit: int) -> str:
    return f"%%\nfmt.Println({edit}, bits.OnesCount({edit}))"


class Kernel:
    """A running kernel that has run the lessons' set-up."""

    def __init__(self, folder: Path, argv: list[str], cleanup: ExitStack) -> None:
        (folder / "gonb").mkdir(parents=True)
        spec: dict[str, Any] = {"argv": [*argv, "{connection_file}"], "display_name": "Go", "language": "go"}
        spec["env"] = {"GOWORK": ""}  # as the launcher has it
        (folder / "gonb" / "kernel.json").write_text(json.dumps(spec))
        specs = KernelSpecManager(kernel_dirs=[str(folder)])
        self.manager: Any = KernelManager(kernel_name="gonb", kernel_spec_manager=specs)
        self.manager.start_kernel(cwd=REPO / "notebooks", stderr=subprocess.DEVNULL)
        cleanup.callback(self.manager.shutdown_kernel)
        self.client = self.manager.client()
        self.client.start_channels()
        cleanup.callback(self.client.stop_channels)
        self.client.wait_for_ready(PATIENCE)
        self.slider = ""
        self.run(SET_UP)

    def time(self, kind: str, content: dict[str, Any], figure: bool) -> float:
        """Send a request and return the milliseconds until idle. It must work, and draw if it should."""
        request = self.client.session.msg(kind, content)
        start, drew = time.perf_counter(), False
        self.client.shell_channel.send(request)
        while True:
            message = self.client.get_iopub_msg(timeout=PATIENCE)
            if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                continue
            if message["msg_type"] == "error":
                sys.exit("A cell failed:\n" + "\n".join(message["content"]["traceback"]))
            if message["content"].get("execution_state") == "idle":
                break
            data = message["content"].get("data", {})
            drew = drew or "image/png" in data
            self.slider = data.get(WIDGET_VIEW, {}).get("model_id", self.slider)
        if drew != figure:
            sys.exit(f"No figure came of {content}")
        return 1000 * (time.perf_counter() - start)

    def run(self, code: str) -> float:
        options = {"silent": False, "store_history": True, "allow_stdin": False, "user_expressions": {}}
        return self.time("execute_request", {"code": code, **options}, figure="\ndraw(" in code)

    def move(self, value: int) -> float:
        data = {"method": "update", "state": {"value": value}}
        return self.time("comm_msg", {"comm_id": self.slider, "data": data}, figure=True)

    def resident_megabytes(self) -> float:
        """The memory of the kernel and its children."""
        pid = str(self.manager.provisioner.pid)
        table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
        return sum(int(row[2]) for row in map(str.split, table.splitlines()) if pid in row[:2]) / 1024


def medians(kernels: list[Kernel], rounds: int, cell: Callable[[int], str]) -> list[float]:
    """Each kernel's median time, after one run that is not counted."""
    times = [[kernel.run(cell(i)) for kernel in kernels] for i in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:])]


def print_row(name: str, values: list[float], unit: str, target: str) -> None:
    ours, *theirs = values
    beside = f"{theirs[0]:.0f} {unit} | {ours / theirs[0]:.2f}" if theirs else "– | –"
    print(f"| {name} | {ours:.0f} {unit} | {beside} | {target} |", flush=True)


def measure(kernels: list[Kernel], rounds: int) -> None:
    fresh = time.time_ns() // 1000 % 10**9 * 100  # no build cache has seen these programs
    print("| Cell | Built-in | GoNB | Ratio | Target |\n|---|---|---|---|---|")
    edited = medians(kernels, rounds, lambda i: figure_cell(fresh + i))
    print_row("edited, draws a figure", edited, "ms", "0.35 × or less")
    early = medians(kernels, rounds, lambda i: text_cell(fresh + i))
    print_row("edited, prints text", early, "ms", "0.5 × or less")
    print_row(
        "unchanged, prints text", medians(kernels, rounds, lambda _: text_cell(0)), "ms", "0.1 × or less"
    )
    print_row("unchanged, draws a figure", medians(kernels, rounds, lambda _: figure_cell(0)), "ms", "")
    moves = statistics.median(kernels[0].move(20 + i % 10) for i in range(1, rounds + 1))
    print_row("slider moved (GoNB: edited)", [moves, *edited[1:]], "ms", "0.3 × or less, about 100 ms")
    for i in range(50):
        for kernel in kernels:
            kernel.run(f"func remembered{i}() int {{ return {fresh + i} }}")
    late = medians(kernels, rounds, lambda i: text_cell(fresh - 1 - i))
    print_row("edited, prints text, 50 cells later", late, "ms", "as before")
    for kernel in kernels:
        kernel.client.complete("%%\nplots.")
    time.sleep(3)
    print_row("idle memory", [kernel.resident_megabytes() for kernel in kernels], "MB", "under 50 MB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help="runs of each cell (default 15)")
    rounds = max(1, parser.parse_args().rounds)
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        binary = str(folder / "invariants")
        subprocess.run(["go", "build", "-o", binary, "./cmd/invariants"], cwd=REPO, check=True)
        kernels = [Kernel(folder / "builtin", [binary, "kernel"], cleanup)]
        if gonb := shutil.which("gonb"):
            kernels.append(Kernel(folder / "peer", [gonb, "--kernel"], cleanup))
        else:
            print("There is no gonb on PATH, so its column is empty.\n")
        measure(kernels, rounds)


if __name__ == "__main__":
    main()
