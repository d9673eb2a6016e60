"""The hub that docs/hub.md sets up, in a temporary folder and on loopback."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import urllib.error
import uuid
from pathlib import Path

import nbformat
import psutil
import websocket
from outputs import difference, printed
from support import PATIENCE, REPO, TEST_TOOLS, Server, go_env, wait_for

LOOPBACK = """
load_subconfig({config!r})
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.services = [{{"name": "test", "api_token": {token!r}}}]
c.JupyterHub.load_roles = [
    {{"name": "test", "services": ["test"], "scopes": ["admin:users", "admin:servers", "access:servers"]}}
]
"""
NO_ACCOUNTS = """
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args = ["--allow-root"]
c.JupyterHub.authenticator_class = "null"
"""
STEPS = dict(
    zip(
        ["python", "install", "release", "account", "start", "module"],
        re.findall(r"(?s)```sh\n(.*?)```", (REPO / "docs/hub.md").read_text()),
    )
)


def missing_hub_program():
    return next((p for p in ("jupyterhub", "configurable-http-proxy") if not shutil.which(p)), None)


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [s.getsockname()[1] for s in sockets]
    for s in sockets:
        s.close()
    return ports


class Manual:
    """Runs the manual's own commands below a root, with Go's modules taken from this machine's cache."""

    def __init__(self, invariants, root):
        self.root, self.here = root, Path(invariants).parent
        self.prefix, self.course = root / "opt/hub", root / "srv/hub/course"
        self.env = dict(os.environ, GOFLAGS="-modcacherw", GOSUMDB="off")
        self.env["GOPROXY"] = f"file://{root}/proxy,file://{go_env('GOMODCACHE')}/cache/download"

    def follow(self, step, changes=()):
        script = re.sub(r"/(opt|srv)/hub", lambda found: f"{self.root}{found[0]}", STEPS[step])
        for old, new in dict(changes).items():
            assert old in script
            script = script.replace(old, new)
        subprocess.run(["sh", "-ec", script], cwd=self.here, env=self.env, check=True, umask=0o022)

    def release(self, lessons):
        self.follow("release", {"0-1": lessons})


class Hub(Server):
    """A context manager. Its state and its log are in folder.

    Students' homes are there too, unless they are the system accounts of some group.
    """

    def __init__(self, prefix, folder, group=None):
        self.folder, self.group = folder, group
        self.program = prefix / "bin/jupyterhub" if group else "jupyterhub"
        self.runtime_folders = []
        ports = free_ports(3)
        super().__init__(f"http://127.0.0.1:{ports[0]}/hub", secrets.token_hex(16))
        folder.mkdir(parents=True)
        config = STEPS["start"].split()[-1].replace("/opt/hub", str(prefix))
        overrides = LOOPBACK.format(config=config, ports=ports, token=self.token)
        if group:
            overrides += f"c.PAMAuthenticator.allowed_groups = {{{group!r}}}"
        else:
            overrides += NO_ACCOUNTS.format(homes=f"{folder}/{{username}}")
        (folder / "jupyterhub_config.py").write_text(overrides)

    def __enter__(self):
        log = self.folder / "hub.log"
        env = dict(os.environ, PATH=f"{TEST_TOOLS}:{os.environ['PATH']}")
        with log.open("w") as file:
            self.process = subprocess.Popen(
                [self.program], cwd=self.folder, env=env, stdout=file, stderr=file
            )
        wait_for(lambda: self.process.poll() is not None or "is now running" in log.read_text(), "the hub")
        assert self.process.poll() is None, log.read_text()
        return self

    def __exit__(self, failure, *_):
        self.process.terminate()
        self.process.wait(120)
        for runtime in self.runtime_folders:
            shutil.rmtree(runtime, ignore_errors=True)
        if failure:
            log = (self.folder / "hub.log").read_text().splitlines()
            print(*(line for line in log if not line.startswith("[I ")), sep="\n")

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def log_in(self, name):
        try:
            self.api(f"users/{name}", {})
        except urllib.error.HTTPError as error:
            assert error.code == 409, error  # the user exists
        self.api(f"users/{name}/server", {})
        return self.student(name)

    def student(self, name):
        """Wait for a server that is starting."""
        wait_for(lambda: not self.api(f"users/{name}")["pending"], f"{name}'s server")
        server = psutil.Process(self.api(f"users/{name}")["servers"][""]["state"]["pid"])
        self.runtime_folders.append(server.environ()["JUPYTER_RUNTIME_DIR"])
        return Student(self, name)

    def log_out(self, name):
        self.api(f"users/{name}/server", method="DELETE")
        wait_for(lambda: not self.api(f"users/{name}")["pending"], f"{name}'s server to stop")


class Student(Server):
    """Does what a student's browser does."""

    def __init__(self, hub, name):
        super().__init__(hub.base.removesuffix("/hub") + f"/user/{name}", hub.token)
        self.name = name
        self.course = (Path(f"~{name}").expanduser() if hub.group else hub.folder / name) / "course"

    def open(self, lesson):
        path = f"notebooks/{lesson}"
        self.notebook = nbformat.from_dict(self.api(f"contents/{path}")["content"])
        session = self.api("sessions", {"path": path, "type": "notebook", "kernel": {"name": "gonb"}})
        self.socket = websocket.create_connection(
            f"ws{self.base.removeprefix('http')}/api/kernels/{session['kernel']['id']}/channels",
            header={"Authorization": f"token {self.token}"},
            timeout=3 * PATIENCE,
            http_no_proxy=["127.0.0.1"],
        )

    def execute(self, code):
        """Run a cell and return its outputs."""
        header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
        header.update(username=self.name, session=self.name)
        content = {"code": code, "silent": False, "allow_stdin": False}
        request = {
            "header": header,
            "parent_header": {},
            "metadata": {},
            "content": content,
            "channel": "shell",
        }
        self.socket.send(json.dumps(request))
        outputs, by_id = [], {}
        while True:
            message = json.loads(self.socket.recv())
            kind, content = message["msg_type"], message["content"]
            assert content.get("execution_state") not in ("dead", "restarting"), f"{self.name}'s kernel died"
            if kind in ("stream", "display_data", "error"):
                assert message["parent_header"]["msg_id"] == header["msg_id"], f"{self.name} got stray output"
                outputs.append({"output_type": kind, **content})
                by_id[content.get("transient", {}).get("display_id")] = outputs[-1]
            elif kind == "update_display_data":
                by_id.get(content["transient"]["display_id"], {}).update(content)
            elif (
                content.get("execution_state") == "idle"
                and message["parent_header"]["msg_id"] == header["msg_id"]
            ):
                return outputs

    def run_all(self):
        """Run the open lesson, and yield after each cell.

        Outputs must be the stored ones. Then a cell that only this student wrote
        must show this student's name and folder.
        """
        for cell in self.notebook.cells:
            if cell.cell_type == "code":
                problem = difference(cell.outputs, self.execute(cell.source))
                assert problem is None, f"{self.name}, cell {cell.id}: {problem}"
                yield
        own = self.execute(f'%%\ndir, _ := os.Getwd()\nfmt.Print("{self.name} ", dir)')
        assert printed(own) == f"{self.name} {(self.course / 'notebooks').resolve()}"
