"""A JupyterHub on which each student has their own copy of the course. See docs/hub.md."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

SETTINGS = Path(__file__).resolve().parent
EDITION = SETTINGS.parent  # /opt/hub/edition
HUB = EDITION.parent

# Runs as the student, in their home folder, whenever their server starts. Each has
# a private build cache, because whoever can write to one can plant code in it.
# Kernels listen on sockets in a private folder, whose path must be short. TCP ports
# would be open to other students, and would clash when a class starts at once.
START = """
invariants init course --from "$EDITION"
mkdir -p .cache/go-build && cp -R "$WARM_CACHE/." .cache/go-build
export JUPYTER_RUNTIME_DIR="$(mktemp -d /tmp/jupyter.XXXXXX)"
exec jupyterhub-singleuser --KernelManager.transport=ipc "$@"
"""


def open_first_lesson(spawner: Any) -> None:
    first = min((path.name for path in EDITION.glob("notebooks/*.ipynb")), default="")
    spawner.default_url = f"/lab/tree/notebooks/{quote(first)}"


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # put HTTPS in front of this
c.PAMAuthenticator.allowed_groups = {"students"}

c.Spawner.cmd = ["sh", "-c", START, "sh"]
c.Spawner.notebook_dir = "~/course"
c.Spawner.pre_spawn_hook = open_first_lesson
c.Spawner.http_timeout = 300  # a whole class logs in at once
c.Spawner.environment = {
    "PATH": f"{HUB}/bin:{os.environ['PATH']}",
    "JUPYTER_PATH": f"{HUB}/share/jupyter",
    "JUPYTER_CONFIG_PATH": f"{SETTINGS}",
    "GOMODCACHE": f"{HUB}/go/modules",  # shared, and read-only to students
    "GOPROXY": "off",
    "EDITION": f"{EDITION}",
    "WARM_CACHE": f"{HUB}/go/build",
}
