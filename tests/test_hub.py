"""The hub that the manual sets up gives each student a private copy of the teacher's edition."""

import contextlib
import os
import pwd
import re
import secrets
import shutil
import subprocess
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
import requests
from hub import Hub, Manual, missing_hub_program
from outputs import printed
from support import LESSONS, all_gone, wait_for

FIRST, SECOND = (path.name for path in LESSONS[:2])


@pytest.fixture(scope="module")
def manual(invariants):
    if program := missing_hub_program():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the hub test needs {program} on PATH")
    with tempfile.TemporaryDirectory(prefix="hub") as root:  # pytest's own folders are closed to students
        os.chmod(root, 0o755)
        manual = Manual(invariants, Path(root))
        manual.follow("install")
        manual.release("0")
        yield manual


def test_three_students(manual, tmp_path):
    with Hub(manual.prefix, tmp_path / "hub") as hub:

        def attend(name):
            student = hub.log_in(name)
            student.open(FIRST)
            assert list(student.run_all())
            return student

        with ThreadPoolExecutor() as pool:
            ada, bob, _ = pool.map(attend, ["ada", "bob", "cy"])
        kernels = [p for p in hub.descendants() if p.cmdline()[1:2] == ["kernel"]]
        assert [kernel.net_connections("tcp") for kernel in kernels] == [[], [], []]

        live = {"application/vnd.jupyter.widget-view+json": {"model_id": "1"}, "text/plain": "Ada's own"}
        cell = next(c for c in ada.notebook.cells if c.cell_type == "code")
        cell.outputs = [{"output_type": "display_data", "data": live, "metadata": {}}]
        ada.api(f"contents/notebooks/{FIRST}", {"type": "notebook", "content": ada.notebook}, "PUT")
        hub.log_out("ada")
        hub.log_in("ada")
        saved = (ada.course / "notebooks" / FIRST).read_text()
        assert "Ada's own" in saved
        assert "widget-view" not in saved
        untouched = (bob.course / "notebooks" / FIRST).read_text()
        assert untouched == (manual.prefix / "edition/notebooks" / FIRST).read_text()
        assert "<summary>Hint" in untouched and "<summary>Solution" not in untouched
        processes = hub.descendants()
    wait_for(lambda: all_gone(processes), "the students' servers to stop", 60)


@pytest.fixture
def accounts(manual):
    """A group, and the passwords of two students in it and of an outsider."""
    if not os.environ.get("INVARIANTS_TEST_ACCOUNTS"):
        pytest.skip("this adds system accounts for a while; as root, set INVARIANTS_TEST_ACCOUNTS=1")
    group = f"inv{secrets.token_hex(3)}"
    passwords = {group + name: secrets.token_hex(12) for name in ("ada", "bob", "eve")}
    try:
        for name, password in passwords.items():
            manual.follow("account", {"passwd ada": "", "ada": name, "students": group})
            subprocess.run(["chpasswd"], input=f"{name}:{password}", text=True, check=True)
        subprocess.run(["gpasswd", "--delete", group + "eve", group], check=True)
        yield group, passwords
    finally:
        for process in psutil.process_iter(["username"]):
            if process.info["username"] in passwords:
                with contextlib.suppress(psutil.Error):
                    process.kill()
        for name in passwords:
            subprocess.run(["userdel", "--force", "--remove", name], capture_output=True)
        subprocess.run(["groupdel", group])
    assert not [user for user in pwd.getpwall() if user.pw_name in passwords]
    assert not list(Path("/home").glob(f"{group}*"))


def sign_in(hub, name, password):
    """Fill in the login form. Returns the browser's session, and the hub's answer."""
    session = requests.Session()
    session.trust_env = False
    session.get(f"{hub.base}/login")
    form = {"username": name, "password": password, "_xsrf": session.cookies["_xsrf"]}
    return session, session.post(f"{hub.base}/login", data=form)


def publish(proxy, module, source):
    """Put version 1.0.0 of a module in a folder that GOPROXY can name."""
    folder = proxy / module / "@v"
    folder.mkdir(parents=True)
    (folder / "list").write_text("v1.0.0\n")
    (folder / "v1.0.0.info").write_text('{"Version": "v1.0.0"}')
    (folder / "v1.0.0.mod").write_text(f"module {module}\n")
    with zipfile.ZipFile(folder / "v1.0.0.zip", "w") as archive:
        archive.writestr(f"{module}@v1.0.0/go.mod", f"module {module}\n")
        archive.writestr(f"{module}@v1.0.0/source.go", source)


def test_a_term_with_passwords(manual, accounts, tmp_path):
    group, passwords = accounts
    ada, bob, eve = passwords
    system_python = shutil.which("python3", path="/usr/bin")
    manual.follow("python", {"apt install": "#", "python3 -m": f"{system_python} -m"})

    with Hub(manual.prefix, tmp_path / "hub", group) as hub:
        assert sign_in(hub, ada, passwords[bob])[1].status_code == 403
        assert sign_in(hub, eve, passwords[eve])[1].status_code == 403
        browsers = {name: sign_in(hub, name, passwords[name])[0] for name in (ada, bob)}
        hers, his = hub.student(ada), hub.student(bob)
        assert browsers[ada].get(f"{hers.base}/").url.endswith(f"/lab/tree/notebooks/{FIRST}")
        assert browsers[ada].get(f"{his.base}/files/notebooks/{FIRST}").status_code == 403
        assert [path.name for path in hers.course.glob("**/*.ipynb")] == [FIRST]

        hers.open(FIRST)
        assert list(hers.run_all())
        for closed in (his.course, hub.runtime_folders[1], manual.course):
            assert "Permission denied" in printed(hers.execute(f"!ls {closed}"))
        assert "Permission denied" in printed(hers.execute(f"!touch {manual.prefix}/edition/notebooks/x"))
        hers.notebook.cells[0].source = "Ada's own"
        hers.api(f"contents/notebooks/{FIRST}", {"type": "notebook", "content": hers.notebook}, "PUT")

        # The next week brings a lesson, a correction and a module.
        lesson = manual.course / "notebooks" / FIRST
        lesson.write_text(re.sub('"# ', '"# Corrected ', lesson.read_text(), count=1))
        publish(manual.root / "proxy", "example.test/dice", "package dice\nconst Sides = 6\n")
        manual.follow("module", {"github.com/google/btree": "example.test/dice"})
        manual.release("0-1")
        for name in (ada, bob):
            hub.log_out(name)
            student = hub.log_in(name)
            assert "<summary>Solution" not in (student.course / "notebooks" / SECOND).read_text()
        assert "Ada's own" in (hers.course / "notebooks" / FIRST).read_text()
        assert "# Corrected" in (hers.course / "notebooks/00-start-here-corrected.ipynb").read_text()
        assert "# Corrected" in (his.course / "notebooks" / FIRST).read_text()
        his.open(SECOND)
        assert printed(his.execute('import "example.test/dice"\n%%\nfmt.Print(dice.Sides)')) == "6"
