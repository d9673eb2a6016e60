"""Drives an exported JupyterLite, for its tests and its benchmark."""

from support import wait_for

# A kernel with no notebook in front of it, as nbclient has. It shows what a lesson stores.
BARE = """async path => {
  await jupyterapp.serviceManager.ready;
  await window.bare?.shutdown();
  window.bare = await jupyterapp.serviceManager.sessions.startNew({path, name: path, type: "notebook", kernel: {name: "gonb"}});
}"""
EXECUTE = """async code => {
  const outputs = [], start = performance.now(), future = bare.kernel.requestExecute({code});
  future.onIOPub = ({header: {msg_type: output_type}, content}) => {
    if (["stream", "display_data", "error"].includes(output_type)) outputs.push({output_type, ...content});
    if (output_type === "update_display_data")
      Object.assign(outputs.find(o => o.transient?.display_id === content.transient.display_id) ?? {}, content);
  };
  await future.done;
  return JSON.stringify([outputs, performance.now() - start]);
}"""
CURRENT = "jupyterapp.shell.currentWidget"


def open_notebook(tab, url):
    tab.goto(url)
    wait_for(lambda: tab.evaluate(f"!!window.jupyterapp && !!{CURRENT}?.sessionContext"), "the notebook", 120)
    idle(tab)


def idle(tab):
    state = f"{CURRENT}.sessionContext.session?.kernel?.status"
    wait_for(lambda: tab.evaluate(state) == "idle", "the kernel", 120)


def command(tab, name):
    tab.evaluate("name => void jupyterapp.commands.execute(name)", name)


def kept(tab):
    wait_for(lambda: tab.evaluate("document.body.dataset.offline"), "the site to be kept", 180)
