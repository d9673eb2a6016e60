"""What a reader does in JupyterLab, for the tests that drive a browser."""

import json
import re
import time

import nbformat


def choose(tab, menu, item):
    tab.get_by_role("menuitem", name=menu, exact=True).click()
    tab.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def save(tab, lab, lesson):
    with tab.expect_response(lambda r: r.request.method == "PUT" and lesson.name in r.url):
        tab.wait_for_timeout(1000)
        tab.keyboard.press("ControlOrMeta+s")
    return json.loads((lab.course / "notebooks" / lesson.name).read_text())


def visit(tab, lab, name):
    tab.goto(f"{lab.base}/lab/tree/notebooks/{name}?token={lab.token}&reset")
    tab.get_by_text("built-in) | Idle").wait_for()


def new_notebook(tab, lab, *sources):
    """Open one of some code or cells, and return its file. It has a name, so that saving asks for none."""
    path = lab.course / "notebooks" / f"mine-{time.monotonic_ns()}.ipynb"
    metadata = {"kernelspec": {"name": "gonb", "display_name": "Go"}}
    cells = [nbformat.v4.new_code_cell(s) if isinstance(s, str) else s for s in sources or [""]]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)
    visit(tab, lab, path.name)
    return path


def type_and_run(tab, code):
    cell = tab.locator(".jp-Cell").first
    cell.locator(".cm-content").click()
    tab.keyboard.press("ControlOrMeta+a")
    tab.keyboard.insert_text(code)
    tab.keyboard.press("Control+Enter")
    return cell


def run(tab, cell):
    """Run a cell, and wait until it has ended."""
    prompt = cell.locator(".jp-InputPrompt")
    cell.locator(".cm-content").click()
    prompt.evaluate("prompt => prompt.textContent = ''")
    tab.keyboard.press("Control+Enter")
    prompt.get_by_text(re.compile(r"\d")).wait_for()
