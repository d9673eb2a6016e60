// Tells a student that a lesson in which they have worked has been corrected, and brings the corrections in.

import { make } from "../dom/dom.js";
import { button, reason } from "./elements.js";
import { keepBeside } from "./files.js";

/**
 * @import {App, Context, Notebook, Panel} from "./jupyterlite.d.ts"
 * @import {Machine} from "../machine/machine.js"
 */

const stampOf = (/** @type {Notebook} */ { metadata }) => JSON.stringify(metadata.invariants_lesson);

/**
 * Returns the lesson with the student's work carried over, or null if their copy lacks nothing. See kernel/carry_js.go.
 * @type {(machine: Machine, mine: Notebook, next: Notebook) => Promise<Notebook | null>}
 */
async function carry(machine, mine, next) {
  if (stampOf(mine) && stampOf(mine) === stampOf(next)) return null; // the usual case, which need not wait for Go
  /** @type {ReturnType<Machine["start"]> | undefined} */
  let engine;
  const { notebook, fault } = await new Promise((hear, failed) => {
    engine = machine.start("kernel", { env: { INVARIANTS_JOB: "carry" }, hear, crash: () => failed(new Error("the browser ended Go, perhaps for want of memory")) });
    engine.then(({ tell }) => tell({ mine, next }), failed);
  }).finally(() => engine?.then(({ end }) => end()));
  if (fault) throw new Error(fault);
  return notebook;
}

/** @type {(app: App, machine: Machine, lessonAt: (path: string) => Promise<Notebook | undefined>, Widget: any) => void} */
export function offerCorrections({ docRegistry, serviceManager: { contents } }, machine, lessonAt, Widget) {
  /** @type {(context: Context, next: Notebook) => Promise<string>} It returns what to tell the student. */
  async function correct(context, next) {
    await context.save();
    const mine = context.model.toJSON();
    const corrected = await carry(machine, mine, next);
    if (!corrected) return "This lesson has the corrections already.";
    const old = await keepBeside(contents, context.path, "before correction", { type: "notebook", format: "json", content: mine });
    await contents.save(context.path, { type: "notebook", format: "json", content: corrected });
    await context.revert();
    return `This is the corrected lesson, with your answers and your own cells. Your old copy is kept as “${old}”.`;
  }

  /** @type {(panel: Panel, context: Context) => Promise<void>} */
  async function offer(panel, context) {
    await context.ready;
    const next = await lessonAt(context.path);
    if (!next || !(await carry(machine, context.model.toJSON(), next)) || context.isDisposed) return;
    const words = make("span", {}, "Your teacher has corrected this lesson. Your answers will be carried over, and your old copy kept.");
    const close = button("Not now", () => banner.dispose());
    const accept = button("Get the corrected lesson", async () => {
      accept.disabled = panel.content.node.inert = true; // what was typed meanwhile would be in neither copy
      try {
        words.textContent = await correct(context, next);
        accept.remove();
        close.textContent = "Close";
      } catch (error) {
        words.textContent = `The lesson is as you left it, because ${reason(error)}.`;
      }
      accept.disabled = panel.content.node.inert = false;
    });
    const line = make("div", { role: "status" }, words, accept, close);
    const banner = new Widget({ node: make("div", { className: "invariants-correction" }, line) });
    panel.contentHeader.addWidget(banner);
    new ResizeObserver(() => {
      banner.node.style.minHeight = `${line.offsetHeight}px`; // JupyterLab lays it out by this alone
      panel.contentHeader.fit();
    }).observe(line);
  }

  docRegistry.addWidgetExtension("Notebook", { createNew: (panel, context) => void offer(panel, context).catch(console.warn) });
}
