"""The site and JupyterLite in WebKit, the engine of Safari and of every browser on an iPhone.

Playwright cannot drive the system's WebKit, so this speaks WebDriver. With -s, it prints the memory used.
"""

import contextlib
import json
import os
import socket
import subprocess
import urllib.error
import urllib.request

import psutil
import pytest
from conftest import on_path
from lite_page import CURRENT, exported_site
from support import PATIENCE, Host, wait_for

pytestmark = pytest.mark.browser
END, ENTER, SHIFT, HOME = "\ue010", "\ue007", "\ue008", "\ue011"


class WebKit:
    def __init__(self, driver, port):
        self.driver, self.url = psutil.Process(driver.pid), f"http://127.0.0.1:{port}/session"
        wait_for(lambda: any(c.laddr.port == port for c in self.driver.net_connections()), "the driver", 60)
        self.url += "/" + self.ask("", capabilities={})["sessionId"]

    def ask(self, path, **body):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(self.url + path, json.dumps(body).encode(), PATIENCE) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            pytest.fail(f"{path}: {error.read()}")

    def evaluate(self, script):
        return self.ask("/execute/sync", script=f"return {script}", args=[])

    def until(self, script):
        return wait_for(lambda: self.evaluate(script), script, 180)

    def click(self, script):
        """Click the element that a script gives, once there is one."""
        (element,) = self.until(script).values()
        self.ask(f"/element/{element}/click")

    def type(self, *chords):
        """Press keys. Those that are given together are held down together."""
        keys = [
            {"type": kind, "value": key}
            for chord in chords
            for kind, order in (("keyDown", 1), ("keyUp", -1))
            for key in chord[::order]
        ]
        self.ask("/actions", actions=[{"type": "key", "id": "keys", "actions": keys}])

    def megabytes(self):
        """What the page and its workers hold, with a fair share of the libraries."""
        pages = [p for p in self.driver.children(recursive=True) if "WebProces" in p.name()]
        return round(max(p.memory_full_info().pss for p in pages) / 1e6)


@pytest.fixture
def webkit(tmp_path):
    driver, screen = on_path(["WebKitWebDriver"]), on_path(["Xvfb"])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with contextlib.ExitStack() as stack:

        def start(*argv, **options):
            process = stack.enter_context(subprocess.Popen(argv, stderr=subprocess.DEVNULL, **options))
            stack.callback(end, psutil.Process(process.pid))
            return process

        x = start(screen, "-displayfd", "1", "-screen", "0", "1280x900x24", stdout=subprocess.PIPE, text=True)
        env = {**os.environ, "HOME": str(tmp_path), "DISPLAY": ":" + x.stdout.readline().strip()}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card to do it
        browser = WebKit(start(driver, f"--port={port}", env=env), port)
        browser.ask("/window/rect", width=1280, height=900)
        yield browser


def end(process):
    for one in [*process.children(recursive=True), process]:
        with contextlib.suppress(psutil.NoSuchProcess):
            one.terminate()


def test_a_board_is_played_and_an_exercise_is_done_and_kept(webkit, once, invariants, made):
    with Host(exported_site(once, invariants, made)) as host:
        webkit.ask("/url", url=f"{host.url}/00-start-here.html")
        board = "document.querySelector('.started:not([aria-busy]) [aria-roledescription=board]')"
        before = webkit.until(f"{board}?.querySelector('img').alt")
        webkit.click(f"{board}.querySelector('button')")
        webkit.until(f"{board} && {board}.querySelector('img').alt !== {json.dumps(before)}")
        print(f"\nA page with a board: {webkit.megabytes()} MB")

        webkit.click("[...document.links].find(a => a.text.includes('Do this exercise in the notebook'))")
        lines = "[...document.querySelectorAll('.jp-Cell.jp-mod-active .cm-line')]"
        starter = f"{lines}.find(line => line.textContent.includes('exercise.TODO'))"
        webkit.until(f"{starter} && !document.querySelector('#jupyterlab-splash')")
        webkit.until(f"{CURRENT}.sessionContext.session?.kernel?.status === 'idle'")
        print(f"A notebook, open: {webkit.megabytes()} MB")
        webkit.click(starter)
        webkit.type(END, SHIFT + HOME, *"return 41", SHIFT + ENTER)
        webkit.until("document.querySelector('.jp-Notebook').textContent.includes('Not yet. fewestMoves(')")
        print(f"After an exercise: {webkit.megabytes()} MB")

        webkit.until(f"!{CURRENT}.model.dirty")
        webkit.ask("/refresh")
        webkit.until(f"window.jupyterapp && {CURRENT}?.model?.toString().includes('return 41')")
