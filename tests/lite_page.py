"""Drives an exported JupyterLite, for its tests and its benchmark."""

from support import LESSONS, export, some, wait_for

# All of them take several minutes. This one has a progress bar, large integers and a long search.
TRIED = some(LESSONS, slice(2, 3))

# A kernel with no notebook in front of it, as nbclient has. It shows what a lesson stores.
BARE = """async path => {
  await jupyterapp.serviceManager.ready;
  await window.bare?.shutdown();
  const session = {path, name: path, type: "notebook", kernel: {name: "gonb"}};
  window.bare = await jupyterapp.serviceManager.sessions.startNew(session);
}"""
EXECUTE = """async code => {
  const outputs = [], start = performance.now(), future = bare.kernel.requestExecute({code});
  future.onIOPub = ({header: {msg_type: output_type}, content}) => {
    if (["stream", "display_data", "error"].includes(output_type)) outputs.push({output_type, ...content});
    const same = o => o.transient?.display_id === content.transient.display_id;
    if (output_type === "update_display_data") Object.assign(outputs.find(same) ?? {}, content);
  };
  await future.done;
  return JSON.stringify([outputs, performance.now() - start]);
}"""
CURRENT = "jupyterapp.shell.currentWidget"


def exported_site(once, invariants, made):
    """A site with JupyterLite, made from the handouts, which the tests share."""

    def make(out):
        lessons = "0-" + TRIED[-1].name[:2]
        result = export(invariants, "site", out, made("built-in", "handouts"), "--lite", "--lessons", lessons)
        assert result.returncode == 0 and "Warning" not in result.stderr and "solutions" not in result.stdout

    return once("lite site", make)


def open_notebook(tab, url):
    tab.goto(url)
    shown = f"window.jupyterapp && {CURRENT}?.context?.isReady && {CURRENT}.context.path"
    wait_for(lambda: tab.evaluate(shown) == url.split("path=")[1], "the notebook", 120)
    idle(tab)


def idle(tab):
    state = f"{CURRENT}.sessionContext.session?.kernel?.status"
    wait_for(lambda: tab.evaluate(state) == "idle", "the kernel", 120)


def command(tab, name):
    tab.evaluate("name => void jupyterapp.commands.execute(name)", name)


def kept(tab):
    wait_for(lambda: tab.evaluate("document.body.dataset.offline"), "the site to be kept", 180)


def run_cell(tab, text, edit=("", "")):
    """Scroll to the first code cell that has some text, edit it, and run it and none above it."""
    script = f"""async ([text, [old, now]]) => {{
      const book = {CURRENT}.content;
      const wanted = ({{model}}) => model.type === "code" && model.sharedModel.source.includes(text);
      const at = book.widgets.findIndex(wanted);
      const cell = book.widgets[(book.activeCellIndex = at)].model.sharedModel;
      if (old) cell.source = cell.source.replace(old, now);
      await book.scrollToItem(at, "start");
      await jupyterapp.commands.execute("notebook:run-cell");
    }}"""
    tab.evaluate(script, [text, list(edit)])
