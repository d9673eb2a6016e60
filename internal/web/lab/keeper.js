// Does from inside JupyterLab what a kernel's messages cannot: see widgets/keeper.go.
//
// JupyterLab holds a cell's outputs twice: the ones that it draws, and a shared
// copy that it saves, cuts and pastes. The keeper puts live controls in the first
// and their static forms in the second, so no file has a dead widget in it.

import { openForTyping } from "./proofs.js";

/** @import {Cell, Context, Model, News, Output, Slot} from "./jupyterlab.d.ts" */

const VIEW = "application/vnd.jupyter.widget-view+json";
const BLANK = { output_type: "display_data", data: { "text/plain": "" }, metadata: {} };
const OFF = '<div style="margin:4px 0;font-style:italic">These controls are off. Run the cell to use them again.</div>';
const SAVE_PATIENCE = 3000; // milliseconds
const GONE = ["restarting", "autorestarting", "terminating", "dead"];

const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);
const viewOf = (/** @type {Output} */ output) => /** @type {{model_id: string} | undefined} */ (output.data?.[VIEW])?.model_id;

/** @param {Slot} slot */
function liveForm({ saved, view, hidden }) {
  if (view) return { ...saved, data: { ...saved.data, [VIEW]: { version_major: 2, version_minor: 0, model_id: view } } };
  return hidden ? BLANK : saved;
}

/** @param {Slot[]} slots */
function offForms(slots) {
  const first = slots.find(({ saved }) => saved.data?.["text/html"])?.saved;
  return slots.map(({ saved }) => (saved === first ? { ...saved, data: { ...saved.data, "text/html": OFF + saved.data?.["text/html"] } } : saved));
}

/** One run of a cell that has controls. */
class Panel {
  /** @type {Cell | undefined} the cell that shows it; pasting or moving makes a new one */
  cell;
  /** The index of its first slot among that cell's outputs. */
  offset = 0;
  /** @type {Set<HTMLElement>} the controls that have moved since the last answer */
  waiting = new Set();

  /**
   * @param {News} news
   * @param {NonNullable<News["start"]>} start
   */
  constructor(news, start) {
    this.news = news;
    this.start = start;
  }

  /**
   * Finds its outputs in a cell, or puts them there if the cell has the code that made them.
   * @param {Cell} cell
   */
  claim(cell) {
    const { slots } = this.news;
    const first = slots.findIndex((slot) => slot.view);
    const found = cell.outputs.toJSON().findIndex((output) => first >= 0 && viewOf(output) === slots[first].view);
    if (found >= 0 && cell.trusted) {
      this.offset = found - first;
    } else if (cell.sharedModel.getSource() === this.start.source) {
      cell.outputs.clear(); // all that is trusted from here on has come from the kernel
      cell.trusted = true;
      cell.outputs.fromJSON(this.start.head);
      this.offset = cell.outputs.length;
    } else {
      return false;
    }
    this.cell = cell;
    return true;
  }

  /**
   * @param {Cell} cell
   * @param {boolean} live
   */
  show(cell, live) {
    // A cell that is running, or whose outputs the reader has cleared, is left alone.
    if (cell.executionState === "running" || (cell === this.cell ? cell.outputs.length <= this.offset : !live || !this.claim(cell))) return;
    const { slots, metadata } = this.news;
    (live ? slots.map(liveForm) : offForms(slots)).forEach((output, i) => {
      const at = this.offset + i;
      const old = at < cell.outputs.length ? cell.outputs.get(at).toJSON() : undefined;
      if (!old) {
        cell.outputs.add(output);
      } else if (viewOf(output) ? viewOf(old) !== viewOf(output) : !same(old.data, output.data)) {
        if (viewOf(output)) cell.outputs.set(at, BLANK); // a widget needs a renderer of its own
        cell.outputs.set(at, output);
      }
      if (output !== slots[i].saved) cell.sharedModel.updateOutputs(at, at + 1, [slots[i].saved], "silent-change");
    });
    const saved = cell.getMetadata(metadata.key);
    if (metadata.value.controls.length > 0) {
      if (!same(saved, metadata.value)) cell.setMetadata(metadata.key, metadata.value);
    } else if (saved?.version === metadata.value.version) {
      cell.deleteMetadata(metadata.key);
    }
  }
}

/**
 * Gives the notebook's figures their descriptions, which JupyterLab's renderer leaves out.
 * @param {Context} context
 */
function describeFigures(context) {
  const bare = [...document.querySelectorAll(".jp-RenderedImage > img:not([alt])")];
  for (const cell of bare.length ? context.model.cells : []) {
    for (let i = 0; cell.type === "code" && i < cell.outputs.length; i++) {
      const { data } = cell.outputs.get(i);
      const [file, text] = [data["image/png"] ?? data["image/gif"], data["text/plain"]];
      for (const image of typeof file === "string" && typeof text === "string" ? bare : []) {
        if (!image.getAttribute("src")?.endsWith(`,${file}`)) continue;
        image.setAttribute("alt", String(text));
        image.classList.add("invariants-figure");
      }
    }
  }
}

/**
 * Says on the page, once, why boards are static.
 * @param {unknown} cause
 */
function complain(cause) {
  if (document.querySelector(".invariants-complaint")) return;
  const box = Object.assign(document.createElement("div"), { className: "invariants-complaint", role: "alert" });
  const close = Object.assign(document.createElement("button"), { textContent: "Close", onclick: () => (box.hidden = true) });
  box.append(`Boards are static pictures here, and sliders stop at a reload, because ${cause}. For live ones, open the course with “invariants lab”. `, close);
  document.body.append(box);
}

/**
 * Looks after one notebook, and returns the way to stop.
 * @param {Model} model
 * @param {Context} context
 */
function keep(model, context) {
  const manager = model.widget_manager;
  const cells = () => [...context.model.cells].filter((cell) => cell.type === "code");
  if (cells().some((cell) => !cell.sharedModel.appendStreamOutput)) return complain("this JupyterLab is older than 4.3, or too new");
  const session = context.sessionContext;

  /** @type {Map<string, Panel>} by cell */
  const panels = new Map();
  const watched = new WeakSet();
  let [connected, stopped] = [true, false];

  function show(/** @type {Iterable<Panel>} */ some = panels.values()) {
    for (const panel of some) {
      const cell = cells().find(({ id }) => id === panel.news.cell);
      if (cell) panel.show(cell, connected && !stopped && !panel.news.retired);
      if (cell && !watched.has(cell)) {
        watched.add(cell);
        cell.stateChanged.connect((_, { name }) => name === "executionState" && later());
      }
    }
  }
  const later = () => void setTimeout(() => stopped || show());

  /** Marks a panel as waiting whenever a control of it moves. */
  async function watch(/** @type {Panel} */ panel, /** @type {string} */ id) {
    const control = await manager.get_model(id);
    if (watched.has(control)) return;
    watched.add(control);
    control.on("change:value change:index", () => {
      for (const el of document.querySelectorAll(`.invariants-${id}`)) {
        el.classList.add("invariants-waiting");
        panel.waiting.add(/** @type {HTMLElement} */ (el));
      }
    });
  }

  model.on("msg:custom", (news) => {
    let panel = panels.get(news.cell);
    if (panel?.news.run !== news.run) panel = news.start && new Panel(news, news.start);
    if (!panel) return;
    panel.news = news;
    panels.set(news.cell, panel);
    show([panel]);
    if (news.retired) panels.delete(news.cell);
    for (const { view } of news.slots) if (view) watch(panel, view).catch(console.warn);
    if (!news.over) return;
    for (const el of panel.waiting) el.classList.remove("invariants-waiting");
    panel.waiting.clear();
  });

  /** A text box keeps every key to itself. This sends what is typed in it, and passes Ctrl+S on once that is answered. */
  function onKey(/** @type {KeyboardEvent} */ event) {
    const { target, key, ctrlKey, metaKey, shiftKey, keyCode, code } = event;
    if (key !== "s" || !(ctrlKey || metaKey) || !(target instanceof HTMLInputElement)) return;
    const panel = [...panels.values()].find(({ news }) => news.slots.some(({ view }) => target.closest(`.invariants-${view}`)));
    if (!panel) return;
    event.preventDefault();
    target.dispatchEvent(new Event("change", { bubbles: true }));
    const [cell, deadline] = [target.closest(".jp-Cell"), Date.now() + SAVE_PATIENCE];
    const poll = setInterval(() => {
      if (panel.waiting.size > 0 && Date.now() < deadline) return;
      clearInterval(poll);
      cell?.dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey, metaKey, shiftKey, keyCode, code, bubbles: true, cancelable: true }));
    }, 20);
  }
  function onConnection(/** @type {unknown} */ _, /** @type {string} */ status) {
    connected = status === "connected";
    if (connected) model.send({ do: "hello" }); // its answer shows the panels, if the kernel is the same
    else show();
  }
  const onStatus = (/** @type {unknown} */ _, /** @type {string} */ status) => void (GONE.includes(status) && stop());
  const figures = new MutationObserver(() => describeFigures(context));

  function stop() {
    if (stopped) return;
    stopped = true;
    figures.disconnect();
    document.removeEventListener("keydown", onKey, true);
    session.connectionStatusChanged.disconnect(onConnection);
    if (!context.isDisposed) show();
  }

  figures.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("keydown", onKey, true);
  context.model.cells.changed.connect(later);
  context.disposed.connect(stop);
  session.kernelChanged.connect(stop);
  session.statusChanged.connect(onStatus);
  session.connectionStatusChanged.connect(onConnection);
  describeFigures(context);
  model.send({ do: "hello" });
  return stop;
}

export default {
  /** @param {{model: Model}} host */
  initialize({ model }) {
    openForTyping();
    const context = model.widget_manager?.context;
    try {
      return context ? keep(model, context) : complain("this page is not a notebook in JupyterLab");
    } catch (error) {
      return complain(`this JupyterLab lacks something that they need (${error})`);
    }
  },
};
