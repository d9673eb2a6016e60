// Saves the open documents, so that several tabs can work on one. A tab saves as soon as the student
// leaves it. It takes in what another has stored when they come back, and before each save of its own.

import { isOwn } from "./files.js";
import { merge } from "./merge.js";

/** @import {App, Context, Notebook} from "./jupyterlite.d.ts" */

const PATIENCE = 3000; // milliseconds, for a tab that the browser has frozen in the middle of a save

/** @type {(name: string, work: () => Promise<void>) => Promise<void>} */
async function inTurn(name, work) {
  let begun = false;
  try {
    // A site that is served without HTTPS has no locks.
    await navigator.locks?.request(name, { signal: AbortSignal.timeout(PATIENCE) }, () => ((begun = true), work()));
  } catch (error) {
    if (begun) throw error;
  }
  if (!begun) await work();
}

/**
 * Changes only the cells that must change, so that the reader keeps their place.
 * @type {(model: Context["model"], base: Notebook, theirs: Notebook) => void}
 */
function takeIn(model, base, theirs) {
  const { sharedModel: shared, dirty } = model;
  const mine = model.toJSON().cells;
  const cells = merge(base.cells, mine, theirs.cells);
  const remove = (/** @type {number} */ at) => (shared.deleteCell(at), mine.splice(at, 1));
  for (const cell of mine.filter((cell) => !cells.includes(cell))) remove(mine.indexOf(cell));
  cells.forEach((cell, at) => {
    if (mine[at] === cell) return;
    if (mine.includes(cell)) remove(mine.indexOf(cell));
    shared.insertCell(at, structuredClone(cell));
    mine.splice(at, 0, cell);
  });
  for (const [key, value] of Object.entries(theirs.metadata)) {
    if (JSON.stringify(value) !== JSON.stringify(base.metadata[key])) model.setMetadata(key, value);
  }
  model.dirty = dirty;
}

/** @type {(app: App, site: URL) => {open: Set<Context>, saveAll(): Promise<unknown>, catchUp(): Promise<unknown>}} */
export function saver({ docRegistry, serviceManager: { contents } }, site) {
  /** @type {Set<Context>} */
  const open = new Set();
  /** @type {WeakMap<Context, () => Promise<void>>} */
  const catchers = new WeakMap();
  const tabs = new BroadcastChannel(`invariants ${site.pathname}`);
  /** @type {(context: Context, seen: string) => Promise<boolean>} If the stored file has gone, what is open may be the last copy. */
  const changed = ({ path }, seen) => contents.get(path, { content: false }).then((file) => isOwn(file) && file.last_modified !== seen, () => false);

  /** @param {Context} context */
  function watchNotebook(context) {
    let [base, seen, queue] = [context.model.toJSON(), context.contentsModel.last_modified, Promise.resolve()];
    const queued = (/** @type {() => Promise<void>} */ work) => (queue = queue.catch(() => {}).then(() => inTurn(site.pathname + context.path, work)));
    async function catchUp() {
      if (!(await changed(context, seen))) return;
      const { content, last_modified } = await contents.get(context.path, { content: true, type: "notebook", format: "json" });
      if (context.isDisposed) return;
      takeIn(context.model, base, content);
      [base, seen] = [content, last_modified];
    }
    const [save, revert] = [context.save.bind(context), context.revert.bind(context)];
    context.revert = () => revert().then(() => void ([base, seen] = [context.model.toJSON(), context.contentsModel.last_modified]));
    context.lastModifiedCheckMargin = Infinity; // JupyterLab would have the student choose which tab's work to lose
    context.save = () =>
      queued(async () => {
        await catchUp();
        if (context.isDisposed) return;
        const saving = context.model.toJSON();
        await save();
        [base, seen] = [saving, context.contentsModel.last_modified];
      });
    catchers.set(context, () => queued(catchUp));
  }

  /** @param {Context} context  If it has changed in both tabs at once, JupyterLab asks which to keep. */
  function watchText(context) {
    catchers.set(context, async () => {
      if ((await changed(context, context.contentsModel.last_modified)) && !context.model.dirty) await context.revert();
    });
  }

  for (const [kind, watch] of Object.entries({ Notebook: watchNotebook, Editor: watchText })) {
    docRegistry.addWidgetExtension(kind, {
      createNew(_, context) {
        void context.ready.then(() => {
          if (open.has(context) || context.isDisposed) return;
          open.add(context);
          context.disposed.connect(() => open.delete(context));
          watch(context);
        });
      },
    });
  }

  const saveAll = () => Promise.allSettled([...open].filter(({ model }) => model.dirty).map((context) => context.save()));
  const catchUp = () => Promise.allSettled([...open].map((context) => catchers.get(context)?.()));
  addEventListener("blur", saveAll);
  addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", () => (document.hidden ? saveAll() : catchUp()));
  contents.fileChanged.connect(() => tabs.postMessage("stored"));
  tabs.onmessage = () => document.hasFocus() && catchUp();
  return { open, saveAll, catchUp };
}
