"""A user's machine, a running launcher and a JupyterLab server, as the tests see them."""

import contextlib
import http.server
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.parse
import urllib.request
from functools import partial
from pathlib import Path

import psutil

REPO = Path(__file__).resolve().parent.parent
LESSONS = sorted((REPO / "notebooks").glob("[0-9][0-9]-*.ipynb"))
OPTIONAL_TOOLS = re.compile(r"python|pip|jupyter|uvx?$|(micro)?mamba|conda|gonb$|go$|xdg-open")
TEST_TOOLS = Path(sys.executable).parent
WITHOUT_WIDGETS = f'exec {TEST_TOOLS}/jupyter-lab "$@" --LabApp.labextensions_path=/nowhere'
PHONE, WIDE = {"width": 360, "height": 740}, {"width": 1280, "height": 720}
PATIENCE = 600  # seconds: a slow machine is not a failure


def wait_for(condition, what, timeout=PATIENCE):
    """Return the first true value of condition()."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def some(cases, usual):
    """Return the usual ones of a test's slow cases, or all of them if INVARIANTS_TEST_ALL is set."""
    return cases if os.environ.get("INVARIANTS_TEST_ALL") else cases[usual]


def go_env(name):
    return subprocess.check_output(["go", "env", name], text=True).strip()


def build(source, binary, **env):
    argv = ["go", "build", "-trimpath", "-o", binary, "./cmd/invariants"]
    subprocess.run(argv, cwd=source, env={**os.environ, **env}, check=True)


def kernel_spec(data, *argv):
    """Write a kernel called gonb in a folder, and return that as a JUPYTER_PATH."""
    (data / "kernels/gonb").mkdir(parents=True)
    spec = {"argv": [*map(str, argv), "{connection_file}"], "display_name": "Go", "language": "go"}
    (data / "kernels/gonb/kernel.json").write_text(json.dumps(spec))
    return str(data)


class Machine:
    """An empty home folder, and a PATH with the system's commands and only the given tools.

    Go's caches are the real ones, to save time.
    """

    def __init__(self, folder, *tools):
        self.home = folder / "home"
        self.bin = folder / "bin"
        self.tmp = folder / "tmp"
        for path in (self.home, self.bin, self.tmp):
            path.mkdir(parents=True)
        system = {p.name: p for d in ("/bin", "/usr/bin") for p in Path(d).iterdir()}
        for name, path in system.items():
            if not OPTIONAL_TOOLS.match(name):
                (self.bin / name).symlink_to(path)
        for tool in tools:
            self.add(tool)
        dropped = ("XDG_", "JUPYTER", "DISPLAY", "WAYLAND", "BROWSER", "WSL", "VIRTUAL_ENV")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(dropped)}
        self.env.update({name: go_env(name) for name in ("GOCACHE", "GOMODCACHE", "GOENV")})
        self.env.update(HOME=str(self.home), PATH=str(self.bin), TMPDIR=str(self.tmp))
        pip_settings = Path.home() / ".config/pip/pip.conf"
        if pip_settings.exists():
            self.env.setdefault("PIP_CONFIG_FILE", str(pip_settings))

    def add(self, tool):
        known = {"python3": Path(sys.executable).resolve(), "go": Path(go_env("GOROOT"), "bin/go")}
        path = known.get(tool) or shutil.which(tool, path=TEST_TOOLS) or shutil.which(tool)
        (self.bin / tool).symlink_to(path)

    def fake(self, tool, script):
        path = self.bin / tool
        path.unlink(missing_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def run(self, *argv, cwd=None):
        return subprocess.run(
            argv, cwd=cwd or self.home, env=self.env, capture_output=True, text=True, timeout=PATIENCE
        )


class Server:
    """The REST interface of a Jupyter server."""

    def __init__(self, base, token):
        self.base, self.token = base, token

    def api(self, path, body=None, method=None):
        request = urllib.request.Request(
            f"{self.base}/api/{urllib.parse.quote(path)}",
            data=None if body is None else json.dumps(body).encode(),
            headers={"Authorization": f"token {self.token}"},
            method=method,
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def end_sessions(self):
        for session in self.api("sessions"):
            with contextlib.suppress(urllib.error.HTTPError):  # it may have ended meanwhile
                self.api(f"sessions/{session['id']}", method="DELETE")


class Lab(Server):
    """A launcher, as if started in a terminal. As a context manager it is open, and then stopped."""

    def __init__(self, machine, *argv):
        self.log = machine.home.parent / f"lab-{time.monotonic_ns()}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                argv,
                cwd=machine.home,
                env=machine.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text()

    def expect(self, pattern):
        def found():
            running = self.process.poll() is None
            match = re.search(pattern, self.output)
            assert match or running, f"the launcher ended before {pattern!r}:\n{self.output}"
            return match

        return wait_for(found, pattern)

    def __enter__(self):
        try:
            match = self.expect(r"((http://127\.0\.0\.1:(\d+))/\S*token=(\w+))\s")
        except BaseException:
            self.interrupt()
            raise
        self.url, self.base, port, self.token = match.groups()
        self.port = int(port)
        return self

    def __exit__(self, *_):
        self.interrupt()

    def interrupt(self):
        """Press Ctrl-C, and return the exit status."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(60)

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


def all_gone(processes):
    def alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(alive, processes))


def violations(tab, axe):
    tab.evaluate(axe)
    found = tab.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    return [(rule["id"], rule["nodes"][0]["html"][:200]) for rule in found]


def export(invariants, kind, out, cwd, *flags):
    return subprocess.run([invariants, "export", kind, out, *flags], cwd=cwd, capture_output=True, text=True)


def all_live(tab):
    """Wait until every cell of an exported page that is to be live has had its first run."""
    settled = "!document.querySelector('[data-live]:is(:not(.started), [aria-busy])')"
    wait_for(lambda: tab.evaluate(settled), "the page's controls", 60)


class Host:
    """A plain static host on loopback, with a folder at /some/where/. It notes each path asked for."""

    def __init__(self, folder):
        host = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def translate_path(self, path):
                host.asked.append(path)
                return super().translate_path(path.removeprefix("/some/where"))

            def log_message(self, *_):
                pass

        self.asked = []
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server.server_port}/some/where"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()
