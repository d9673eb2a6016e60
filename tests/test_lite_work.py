"""A student's work in JupyterLite is safe: downloads, two tabs, restoring, corrections and links."""

import json
import shutil

import nbformat
import pytest
from lite_page import CURRENT, exported_site
from support import PHONE, Host, export, some, wait_for
from test_release import RELEASE, built

LESSON = "notebooks/01-nim-xor.ipynb"
MODEL = f"window.jupyterapp && {CURRENT}?.context?.isReady && {CURRENT}.model"


@pytest.fixture(scope="module")
def host(once, invariants, made):
    with Host(exported_site(once, invariants, made)) as host:
        yield host


@pytest.fixture
def student(browser):
    """student() is a browser with no history. It is not given Go, which takes time, unless asked."""
    contexts = []

    def new(go=False):
        contexts.append(browser.new_context(service_workers="block"))
        if not go:
            contexts[-1].route("**/go/*", lambda route: route.abort())
        return contexts[-1]

    yield new
    for context in contexts:
        context.close()


def visit(tab, host, path=LESSON):
    tab.goto(f"{host.url}/lite/lab/index.html?path={path}")
    wait_for(lambda: tab.evaluate(f"{MODEL} && {CURRENT}.context.path") == path, "the notebook", 120)
    tab.locator("#jupyterlab-splash").wait_for(state="detached")
    return tab


def text(tab):
    return tab.evaluate(f"{MODEL}.toJSON().cells.map(cell => cell.source).join('\\n')")


def saved(tab):
    wait_for(lambda: not tab.evaluate(f"{MODEL}.dirty"), "it to be saved", 60)


def write(tab, function, words):
    """Click the first line of an exercise, and type a comment at its end."""
    line = tab.locator(".jp-Notebook:visible .cm-line", has_text=f"func {function}(")
    reveal = f"""name => {{
      const book = {CURRENT}.content;
      return book.scrollToItem(book.widgets.findIndex(cell => cell.model.sharedModel.source.includes(name)));
    }}"""
    tab.evaluate(reveal, f"func {function}(")
    line.first.click()
    tab.keyboard.press("End")
    tab.keyboard.type(f" // {words}")


def press(tab, name):
    tab.get_by_role("button", name=name).click()


def downloaded(tab, click):
    with tab.expect_download() as arriving:
        click()
    return arriving.value.path()


def test_a_download_has_the_latest_edit(student, host):
    tab = visit(student().new_page(), host)
    write(tab, "balancer", "first")
    file = downloaded(tab, lambda: press(tab, "Save and download"))
    assert "// first" in file.read_text()
    nbformat.validate(nbformat.read(file, 4))

    tab.locator(".jp-BreadCrumbs-home").click()
    tab.locator(".jp-DirListing-item", has_text="notebooks").dblclick()
    write(tab, "balancer", "second")
    tab.locator(".jp-DirListing-item", has_text="01-nim-xor").click(button="right")
    file = downloaded(tab, tab.locator(".lm-Menu-itemLabel").get_by_text("Download", exact=True).click)
    assert "// first // second" in file.read_text()


def test_leaving_the_tab_saves_and_the_browser_is_asked_to_keep_it(student, host):
    browser = student()
    browser.add_init_script("StorageManager.prototype.persist = async () => (window.askedToKeep = true)")
    tab = visit(browser.new_page(), host)
    tab.evaluate("jupyterapp.commands.execute('docmanager:toggle-autosave')")
    write(tab, "balancer", "then left")
    assert tab.evaluate(f"{MODEL}.dirty")
    tab.evaluate("dispatchEvent(new Event('blur'))")  # a headless page never loses the focus
    saved(tab)
    assert tab.evaluate("window.askedToKeep")
    assert "// then left" in text(visit(tab, host))


def test_two_tabs_lose_nothing(student, host):
    browser = student()
    one, two = visit(browser.new_page(), host), visit(browser.new_page(), host)
    cells = one.evaluate(f"{MODEL}.cells.length")
    write(one, "balancer", "in one")
    write(two, "misereMove", "in two")
    for tab in one, two:
        wait_for(lambda tab=tab: "// in one" in text(tab) and "// in two" in text(tab), "both answers", 60)
    assert text(one) == text(two) and one.evaluate(f"{MODEL}.cells.length") == cells

    # Both rewrite one cell before either saves.
    for tab in one, two:
        saved(tab)
        tab.evaluate("jupyterapp.commands.execute('docmanager:toggle-autosave')")
    write(one, "stairsLose", "mine")
    write(two, "stairsLose", "yours")
    for tab in one, two:
        downloaded(tab, lambda tab=tab: press(tab, "Save and download"))
        assert tab.locator(".jp-Dialog").count() == 0
    one.close()
    stored = text(visit(two, host))
    assert [stored.count(f"// {words}") for words in ("in one", "in two", "mine", "yours")] == [1, 1, 1, 1]


def choose(tab, file):
    with tab.expect_file_chooser() as choosing:
        press(tab, "Restore from a file")
    choosing.value.set_files(file)


def restore(tab, file, report):
    choose(tab, file)
    tab.get_by_role("dialog").get_by_text(report).wait_for()


def back_up(tab):
    file = downloaded(tab, lambda: press(tab, "Download all my work"))
    return file, {f["path"]: json.dumps(f["content"]) for f in json.loads(file.read_text())["files"]}


def test_one_file_restores_all_work_and_overwrites_none(student, host, tmp_path):
    school, home = visit(student().new_page(), host), visit(student().new_page(), host)
    picture = "{type: 'file', format: 'base64', content: '/wAB'}"
    school.evaluate("jupyterapp.serviceManager.contents.save('mine', {type: 'directory', format: 'json'})")
    school.evaluate(f"jupyterapp.serviceManager.contents.save('mine/é.png', {picture})")
    write(school, "balancer", "at school")
    press(school, "My work: never downloaded")
    monday, _ = back_up(school)
    school.get_by_text("You last downloaded all of it today").wait_for()

    write(home, "balancer", "at home")
    press(home, "My work")
    (tmp_path / "cut").write_text(monday.read_text()[:5000])
    restore(home, tmp_path / "cut", "Nothing was restored: that file has been cut short")
    for report in "é.png: restored.", "é.png: already here.":
        restore(home, monday, report)
    tuesday, files = back_up(home)
    beside = LESSON.replace(".ipynb", " (restored).ipynb")
    assert files.keys() == {LESSON, beside, "mine/é.png"} and files["mine/é.png"] == '"/wAB"'
    assert "// at home" in files[LESSON] and "// at school" in files[beside]

    restore(school, tuesday, "the older work in this browser is kept as")
    wait_for(lambda: "// at home" in text(school), "the open notebook to follow", 60)
    assert "// at school" in back_up(school)[1][LESSON.replace(".ipynb", " (before restoring).ipynb")]


def test_what_is_asked_during_a_slow_restore_is_done_after_it(student, host, tmp_path):
    time, names = "2026-01-05T09:00:00.000Z", ["a.txt", "b.txt"]
    files = [
        {"path": n, "type": "file", "format": "text", "content": n, "last_modified": time} for n in names
    ]
    backup = tmp_path / "my-work.json"
    backup.write_text(json.dumps({"format": "invariants-work", "version": 1, "saved": time, "files": files}))
    stall = """() => {
      const {contents} = jupyterapp.serviceManager, save = contents.save.bind(contents);
      const gate = new Promise(open => (window.goOn = open));
      contents.save = async (path, file) => (path === "b.txt" && await gate, save(path, file));
    }"""
    tab = visit(student().new_page(), host)
    press(tab, "My work")
    tab.evaluate(stall)
    restore(tab, backup, "a.txt: restored.")
    with tab.expect_download() as arriving:
        press(tab, "Download all my work")
        choose(tab, backup)
        tab.evaluate("goOn()")
    tab.get_by_role("dialog").get_by_text("b.txt: already here.").wait_for()
    assert set(names) <= {file["path"] for file in json.loads(arriving.value.path().read_text())["files"]}


@pytest.mark.parametrize("began", some(["today", "on the release"], slice(1)))
def test_a_correction_reaches_a_student_with_their_answers(student, host, invariants, made, tmp_path, began):
    course, exporter = tmp_path / "course", invariants
    if began == "today":
        shutil.copytree(made("built-in", "handouts"), course)
    else:
        (tmp_path / "release").mkdir()
        exporter = built(RELEASE, tmp_path / "release")
        assert export(exporter, "handouts", course, tmp_path).returncode == 0
    assert export(exporter, "lite", tmp_path / "lite", course, "--lessons", "1").returncode == 0
    with Host(tmp_path) as host:
        tab = visit(student(go=True).new_page(), host)
        write(tab, "balancer", "my answer")
        for key in "ArrowDown", "End", "Shift+Home", *"return 1", "Escape", "b", "Enter":
            tab.keyboard.press(key)
        tab.locator(".jp-Cell.jp-mod-active .cm-focused").wait_for()
        tab.keyboard.type("// my own cell")
        saved(tab)
        before = text(tab)

        lesson = course / LESSON
        lesson.write_text(lesson.read_text().replace("Lay out three heaps", "Set out three heaps"))
        assert export(invariants, "lite", tmp_path / "lite", course).returncode == 0
        assert text(visit(tab, host)) == before
        tab.get_by_role("button", name="Get the corrected lesson").click(timeout=120_000)
        tab.get_by_text("Your old copy is kept as “01-nim-xor (before correction).ipynb”").wait_for()
        assert text(visit(tab, host)) == before.replace("Lay out three heaps", "Set out three heaps")
        assert text(visit(tab, host, LESSON.replace(".ipynb", " (before correction).ipynb"))) == before


def test_an_exercise_links_to_its_cell_and_back_returns(student, host):
    tab, page = student().new_page(), f"{host.url}/02-nim-fibonacci.html"
    tab.goto(page)
    tab.get_by_text("Do this exercise in the notebook").last.click()
    active = f"{MODEL} && {CURRENT}.content.activeCell?.model.sharedModel.source"
    wait_for(lambda: "exercise.TODO" in (tab.evaluate(active) or ""), "the exercise", 120)
    top = f"{CURRENT}.content.activeCell.node.getBoundingClientRect().top"
    wait_for(lambda: 100 < tab.evaluate(top) < 700, "it to come into view", 60)

    tab.get_by_role("tab", name="Table of Contents").click()
    tab.get_by_role("treeitem", name="Problems to prove").wait_for()
    tab.go_back()
    assert tab.url == page


def test_a_phone_has_room_for_the_notebook_and_its_buttons(student, host):
    tab = student().new_page()
    tab.set_viewport_size(PHONE)
    visit(tab, host)
    wait_for(lambda: tab.locator(".jp-NotebookPanel").bounding_box()["width"] > 250, "room", 60)
    for name in "My work", "Save and download", "Run this cell":
        box = tab.get_by_role("button", name=name).first.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE["width"]


def test_a_first_exercise_needs_little_and_a_hosts_error_is_named(student, host):
    browser = student(go=True)
    files = browser.request.get(f"{host.url}/lite/export.json").json()["files"]
    first = {path.split("/")[-1]: file["size"] for path, file in files.items() if file.get("when") == "first"}
    assert sum(first.values()) < 14.5e6
    browser.route(
        lambda url: "/go/" in url and url.split("/")[-1] not in first, lambda route: route.fulfill(status=503)
    )
    tab = visit(browser.new_page(), host)
    write(tab, "balancer", "a try")
    tab.keyboard.type("\nreturn -1")
    tab.keyboard.press("Control+Enter")
    output = tab.locator(".jp-Cell.jp-mod-active .jp-OutputArea", has_not_text="Not tried yet")
    assert "Not yet. balancer(" in wait_for(lambda: "".join(output.all_inner_texts()), "the check", 180)

    write(tab, "balancer", "a figure")
    tab.keyboard.type("\nshow.Plot(plots.Heaps(n))")
    tab.keyboard.press("Control+Enter")
    output.get_by_text("the site's host answered with error 503").wait_for()

    renewed = {"files": {path: {"sum": "another"} for path in files}}
    browser.route("**/export.json", lambda route: route.fulfill(json=renewed))
    tab.keyboard.press("Control+Enter")
    output.get_by_text("the course has been updated").wait_for()
