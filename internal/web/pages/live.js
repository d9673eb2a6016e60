// Brings the controls of an exported page to life. Until it has, and if it cannot, the stored outputs stand.

import { loadData, make } from "../dom/dom.js";
import { Machine } from "../machine/machine.js";
import { recall, remember } from "./memory.js";
import { drawOutput, makeWidget } from "./outputs.js";

/**
 * @import {Control, Output, Widget} from "./outputs.js"
 * @import {Saved} from "./memory.js"
 * @typedef {{id: string, args: string[] | null, formulas: string[] | null}} Setting
 * @typedef {{parts: Record<string, string>, files: Record<string, string>, sources: unknown, cells: Record<string, Setting>}} Page  See export/live.go.
 * @typedef {{cell: number, serial: number, over: boolean, items?: (Control | Output)[], saved?: Saved, failure?: string}} News  See cmd/player.
 */

const SLOW = 500; // milliseconds before a run offers its Stop button

/** @type {Page} */
const page = JSON.parse(document.getElementById("Live")?.textContent ?? "");

/**
 * @param {string} name
 * @returns {Promise<Blob>}
 */
async function load(name) {
  const part = page.parts[name];
  return (await fetch(part.startsWith("data:") ? part : `data:;base64,${await loadData(part)}`)).blob();
}

class Cell {
  /** @type {Map<string, Widget>} */
  widgets = new Map();
  serial = 0;
  timer = 0;
  /** Is called when a run is over. */
  rested = () => {};

  /**
   * @param {HTMLElement} root
   * @param {(order: object) => void} tell
   */
  constructor(root, tell) {
    this.root = root;
    this.index = Number(root.dataset.live);
    this.id = page.cells[this.index].id || String(this.index);
    this.tell = tell;
    const stored = [...root.querySelectorAll(".formula")];
    this.formulas = (page.cells[this.index].formulas ?? []).flatMap((tex, i) => (stored[i] ? [{ tex, node: stored[i] }] : []));
    const stop = make("button", { type: "button", onclick: () => this.order({ do: "stop" }) }, "Stop");
    this.busy = make("div", { className: "busy", role: "status" }, "Working… ", stop);
    root.classList.add("loading");
  }

  /** @param {object} order */
  order(order) {
    this.tell({ ...order, cell: this.index, serial: ++this.serial });
    this.root.ariaBusy = "true";
    this.timer ||= setTimeout(() => this.root.append(this.busy), SLOW);
  }

  /** @param {News} news */
  show({ serial, over, items, saved, failure }) {
    if (saved) remember(this.id, saved);
    const settled = serial === this.serial;
    if (over && settled) {
      clearTimeout(this.timer);
      this.timer = 0;
      this.busy.remove();
      this.root.ariaBusy = null;
      this.rested();
    }
    if (!items) return this.fail(failure);
    const old = this.widgets;
    this.widgets = new Map();
    const nodes = items.flatMap((item) => {
      if (!("id" in item)) return drawOutput(item, this.formulas) ?? [];
      const widget = old.get(item.id) ?? makeWidget(item, (move) => this.order({ ...move, control: item.id }));
      this.widgets.set(item.id, widget);
      widget.draw(item, settled || !old.has(item.id));
      return widget.node;
    });
    // A control that stays is not moved, as that would end a drag.
    for (const child of [...this.root.children]) if (child !== this.busy && !nodes.includes(/** @type {HTMLElement} */ (child))) child.remove();
    nodes.forEach((node, i) => this.root.children[i] !== node && this.root.insertBefore(node, this.root.children[i] ?? null));
    this.root.classList.remove("loading");
    this.root.classList.add("started");
    this.root.dispatchEvent(new Event("redrawn", { bubbles: true }));
  }

  /** @param {string | undefined} why */
  fail(why) {
    this.root.classList.remove("loading");
    this.root.append(make("p", { className: "remark" }, `This is a stored picture, as its program could not run here: ${why}`));
    this.root.dispatchEvent(new Event("redrawn", { bubbles: true }));
  }
}

async function main() {
  /** @type {((order: object) => void) | undefined} */
  let tell;
  const roots = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-live]"));
  const cells = [...roots].map((root) => new Cell(root, (order) => tell?.(order)));
  const failAll = (/** @type {string} */ why) => cells.forEach((cell) => cell.fail(why));
  try {
    const machine = new Machine(load);
    const hear = (/** @type {News} */ news) => cells.find(({ index }) => index === news.cell)?.show(news);
    [{ tell }] = await Promise.all([machine.start("player", { hear, crash: () => failAll("the browser refused it.") }), machine.part("lesson")]);
  } catch {
    return failAll("it could not be loaded.");
  }
  // One at a time, the nearest first; but none waits long for another.
  const distance = (/** @type {Cell} */ { root }) => (root.offsetParent ? Math.abs(root.getBoundingClientRect().top) : Number.MAX_VALUE);
  for (const waiting = [...cells]; waiting.length > 0; ) {
    const [cell] = waiting.sort((a, b) => distance(a) - distance(b)).splice(0, 1);
    cell.order({ do: "start", program: "lesson", args: page.cells[cell.index].args, files: page.files, sources: page.sources, saved: recall(cell.id) });
    await new Promise((next) => setTimeout((cell.rested = () => next(0)), 3 * SLOW));
  }
}

addEventListener("load", main);
