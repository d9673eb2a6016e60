"""Runs a class through a lesson on the hub, all at once, from a cold build cache and a warm one.

A failed cell, or an output in the wrong notebook, ends the run with an error.
"""

import argparse
import contextlib
import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil
from hub import Hub, Manual, missing_hub_program
from support import REPO

MB = 1 << 20


def memory(processes):
    """Total bytes, counting a page that several processes share only once where the system can tell."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            info = process.memory_full_info()
            total += getattr(info, "pss", info.rss)
    return total


def cpu_seconds(processes):
    """Includes the compilers and cell programs that the processes have waited for."""
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def disk(folder):
    return 1024 * int(subprocess.check_output(["du", "-sk", folder]).split()[0])


def timed(steps):
    """Seconds that each step of an iterator took."""
    marks = [time.monotonic()] + [time.monotonic() for _ in steps]
    return [b - a for a, b in zip(marks, marks[1:])]


def measure(prefix, folder, lesson, count):
    with Hub(prefix, folder) as hub, ThreadPoolExecutor(count) as pool:
        proxy = hub.descendants()

        def processes():
            return [p for p in hub.descendants() if p not in proxy]

        start = time.monotonic()
        students = list(pool.map(hub.log_in, [f"student{i}" for i in range(count)]))
        list(pool.map(lambda student: student.open(lesson), students))
        login, login_cpu = time.monotonic() - start, cpu_seconds(processes())

        runs = [pool.submit(timed, student.run_all()) for student in students]
        peak = 0
        while wait(runs, timeout=2).not_done:
            peak = max(peak, memory(processes()))
        cells = [run.result() for run in runs]
        idle = processes()
        kernels = [p for p in idle if p.name() == "invariants"]
        every_cell = list(itertools.chain(*cells))
        return {
            "Everyone logged in, with a kernel": f"{login:.0f} s",
            "Run All, median student": f"{statistics.median(map(sum, cells)):.0f} s",
            "Run All, slowest student": f"{max(map(sum, cells)):.0f} s",
            "Median cell": f"{statistics.median(every_cell):.1f} s",
            "Slowest cell": f"{max(every_cell):.1f} s",
            "CPU time per student, logging in": f"{login_cpu / count:.1f} s",
            "CPU time per student, Run All": f"{(cpu_seconds(idle) - login_cpu) / count:.1f} s",
            "Memory per student, peak": f"{max(peak, memory(idle)) / count / MB:.0f} MB",
            "Memory per student, idle": f"{memory(idle) / count / MB:.0f} MB",
            "Of that, the kernel": f"{memory(kernels) / count / MB:.0f} MB",
            "Disk per student": f"{disk(students[0].course.parent) / MB:.0f} MB",
            "Cells run, none failed or misdelivered": str(len(every_cell)),
        }


def main():
    parser = argparse.ArgumentParser(prog="scripts/class-load", description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--lesson", default="01-nim-xor.ipynb")
    parser.add_argument("--cache", choices=["cold", "warm"], help="run only this one")
    args = parser.parse_args()
    if program := missing_hub_program():
        sys.exit(f"This needs {program} on PATH; see docs/hub.md.")

    with tempfile.TemporaryDirectory(prefix="class-") as name:
        folder = Path(name)
        print("Setting up the hub.", file=sys.stderr)
        subprocess.run(["go", "build", "-o", folder, "./cmd/invariants"], cwd=REPO, check=True)
        manual = Manual(folder / "invariants", folder)
        manual.follow("install")
        manual.release(args.lesson)
        prefix, columns = manual.prefix, {}
        for cache in [args.cache] if args.cache else ["warm", "cold"]:
            if cache == "cold":
                (prefix / "go/build").rename(folder / "unused")
                (prefix / "go/build").mkdir()
            print(f"Running {args.students} students, {cache}.", file=sys.stderr)
            columns[cache] = measure(prefix, folder / cache, args.lesson, args.students)

    print(
        f"| {args.students} students, {args.lesson}, {psutil.cpu_count()} cores |", " | ".join(columns), "|"
    )
    print("|---" * (1 + len(columns)) + "|")
    for row in next(iter(columns.values())):
        print(f"| {row} |", " | ".join(column[row] for column in columns.values()), "|")


if __name__ == "__main__":
    main()
