// What happens when a student comes from a page of the site, and when they go back.

/** @import {App} from "./jupyterlite.d.ts" */

const NARROW = 800; // pixels, below which the list of files leaves no room for a notebook
const LOOKS = 60;

/** @type {(app: App, asked: URLSearchParams) => Promise<void>} The notebook that a link names comes before those left open last time. */
async function reveal(app, asked) {
  await app.restored;
  const panel = await app.commands.execute("docmanager:open", { path: asked.get("path") });
  await panel.context.ready;
  await panel.revealed;
  if (innerWidth < NARROW) app.shell.collapseLeft();
  let wanted = asked.has("cell");
  for (const event of ["wheel", "pointerdown", "keydown"]) addEventListener(event, () => (wanted = false), { once: true, capture: true });
  // The cells above it grow as they are drawn, and JupyterLab may yet give the focus to the first. So look again, until the reader takes over.
  for (let looks = 0; wanted && !panel.isDisposed && looks < LOOKS; looks++) {
    const at = panel.content.widgets.findIndex((/** @type {{model: {id: string}}} */ { model }) => model.id === asked.get("cell"));
    if (at < 0) return;
    panel.content.activeCellIndex = at;
    const { top } = panel.content.activeCell.node.getBoundingClientRect();
    if (looks === 0 || top < innerHeight / 5 || top > 0.9 * innerHeight) panel.content.scrollToItem(at, "center").catch(() => {}); // with its question above it
    await new Promise((next) => setTimeout(next, 500));
  }
}

/** @type {(app: App, asked: URLSearchParams) => void} */
export function followLink(app, asked) {
  // The application only ever tidies its address. Each entry that it added to the history would undo a press of Back.
  history.pushState = history.replaceState;
  if (!asked.has("path")) return;
  let crowded = innerWidth < NARROW;
  app.commands.commandExecuted.connect((_, { id, result }) => {
    if (!crowded || id !== "docmanager:show-in-file-browser") return; // some versions end the opening of a link with this
    crowded = false;
    void result.then(() => app.shell.collapseLeft());
  });
  reveal(app, asked).catch(console.warn);
}
