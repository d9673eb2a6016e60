"""Fixtures that the Jupyter and browser tests share."""

import fcntl
import os
import shutil
import signal
import subprocess
import tarfile
from functools import partial
from pathlib import Path

import pytest
from export_course import write_course
from support import WIDE, build, export, kernel_spec

AXE = "axe-core@4.14.1"
CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"]
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def pytest_configure():
    """Let servers hear Ctrl-C. A run started in the background ignores it, and they would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Mark every test that needs a browser, so that `-m browser` selects them."""
    for item in items:
        if "playwright" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def repo():
    """The root of the checkout."""
    return Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """once(name, make) is a path that make(path) has written, in whichever worker needed it first."""
    base = tmp_path_factory.getbasetemp()
    base = base if worker_id == "master" else base.parent

    def share(name, make):
        with open(base / f"{name}.lock", "a+") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if os.fstat(lock.fileno()).st_size == 0:
                make(base / name)
                lock.write("made")
        return base / name

    return share


@pytest.fixture(scope="session")
def invariants(repo, once):
    """The path of a freshly built binary."""
    return once("invariants", lambda binary: build(repo, binary))


@pytest.fixture(scope="session")
def builtin_kernel(invariants, tmp_path_factory):
    """Make the kernel name `gonb` mean the built-in kernel, and return that name."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", kernel_spec(tmp_path_factory.mktemp("jupyter"), invariants, "kernel"))
        yield "gonb"


def missing(what):
    """Skip a test, or fail it when CI is set."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"browser tests need {what}")


def on_path(names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} on PATH")


@pytest.fixture(scope="session")
def playwright():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("the Python package playwright")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    """Headless Chromium."""
    return playwright.chromium.launch(executable_path=on_path(CHROMIUM_NAMES), args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def firefox(playwright):
    """The system's own Firefox, headless, driven over WebDriver BiDi."""
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=on_path(["firefox-esr", "firefox"])
    )


@pytest.fixture(scope="session")
def page(browser):
    """A tab that tests share. For one with no history, use `browser.new_page()`."""
    return browser.new_page()


@pytest.fixture
def tab(browser):
    """An offline tab. The test fails on a script error, or on a request that no file answers."""
    context = browser.new_context(offline=True, viewport=WIDE)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda request: faults.append(request.url))
    yield page
    context.close()
    assert not faults


@pytest.fixture(scope="session")
def axe(pytestconfig):
    """The source of axe-core, from its npm package."""
    folder = pytestconfig.cache.mkdir(AXE)
    if not any(folder.glob("*.tgz")):
        if not shutil.which("npm"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core needs npm on PATH")
        subprocess.run(["npm", "pack", "--silent", AXE], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return package.extractfile("package/axe.min.js").read().decode()


@pytest.fixture(scope="session")
def made(invariants, once):
    """made(course, kind) is an export of the "built-in" course or of a teacher's "own"."""
    own = once("мой курс", partial(write_course, invariants))

    def make(course, kind, out):
        result = export(invariants, kind, out, own / "notebooks" if course == "own" else own.parent)
        assert result.returncode == 0 and "Warning" not in result.stderr, result.stderr

    return lambda course, kind: once(f"{course} {kind}", partial(make, course, kind))
