"""Settings for a JupyterLab that `invariants lab` started, beyond those of a hub."""

import os
import signal
import threading


def stop_with_launcher() -> None:
    """Shut down when standard input closes, as it does even if the launcher is killed."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


threading.Thread(target=stop_with_launcher, daemon=True).start()

c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.IdentityProvider.token = os.environ["JUPYTER_TOKEN"]
# Remember which notebooks are trusted here, not in the user's own Jupyter folder.
c.NotebookNotary.data_dir = os.environ["JUPYTER_CONFIG_DIR"]
