// The buttons with which a student takes their work out of the browser, and puts it back.

import { backUp, readBackup, restore } from "./backup.js";
import { make } from "../dom/dom.js";
import { button, reason } from "./elements.js";

/**
 * @import {App} from "./jupyterlite.d.ts"
 * @typedef {ReturnType<typeof import("./saving.js").saver>} Saver
 */

/** @type {(name: string, content: unknown) => void} */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1), "\n"], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} time */
function ago(time) {
  const day = (/** @type {Date} */ date) => date.setHours(0, 0, 0, 0) / 864e5;
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(Math.round(day(new Date(time)) - day(new Date())), "day");
}

/**
 * Gives each notebook its button, and has JupyterLite's own Download save first.
 * @type {(app: App, saver: Saver, Widget: any) => void}
 */
export function offerDownloads({ commands, docRegistry }, { saveAll, catchUp }, Widget) {
  const settle = () => catchUp().then(saveAll);
  docRegistry.addWidgetExtension("Notebook", {
    createNew({ toolbar }, context) {
      const node = button("Save and download", async () => {
        await settle();
        download(String(context.path.split("/").at(-1)), context.model.toJSON());
      });
      // By then the toolbar has its own buttons. This goes before them, since a narrow screen hides the last ones.
      void context.ready.then(() => toolbar.insertItem(0, "save-and-download", new Widget({ node: make("div", {}, node) })));
    },
  });
  const execute = commands.execute.bind(commands);
  commands.execute = (id, args) => (id === "filebrowser:download" ? settle().then(() => execute(id, args)) : execute(id, args));
}

/**
 * Adds the button "My work", which says when all of it was last downloaded, and the box that it opens.
 * @type {(app: App, saver: Saver, Widget: any, site: URL, offline: () => string) => void}
 */
export function offerBackup({ shell, serviceManager: { contents } }, { open, saveAll, catchUp }, Widget, site, offline) {
  const key = `invariants downloaded ${site.pathname}`;
  const [when, kept, last, copy] = [make("span"), make("p"), make("p"), make("p")];
  const report = make("div", { role: "status" });

  async function refresh() {
    const time = localStorage.getItem(key);
    when.textContent = time ? `: downloaded ${ago(time)}` : ": never downloaded";
    last.textContent = time ? `You last downloaded all of it ${ago(time)}, at ${new Date(time).toLocaleTimeString([], { timeStyle: "short" })}.` : "You have never downloaded all of it.";
    copy.textContent = offline();
    kept.textContent = (await navigator.storage?.persisted?.())
      ? "Your work is stored in this browser only. The browser has agreed to keep it, but clearing its data erases it."
      : "Your work is stored in this browser only, and the browser may erase it. Safari does so after a week without a visit.";
  }

  let previous = Promise.resolve();
  /**
   * Does one job at a time, so that a download never holds half of a restore.
   * @type {(failure: string, work: () => Promise<void>) => Promise<void>}
   */
  async function attempt(failure, work) {
    previous = previous.then(() => report.replaceChildren()).then(catchUp).then(saveAll).then(work).catch((error) => report.append(`${failure}: ${reason(error)}.`));
    await previous;
    await refresh();
  }

  async function downloadAll() {
    const backup = await backUp(contents, open);
    const count = backup.files.length;
    if (count === 0) throw new Error("you have not changed any file yet");
    const name = `my-work-${new Date().toLocaleDateString("sv")}.json`; // Swedish dates sort
    download(name, backup);
    report.append(`Your ${count === 1 ? "one file is" : `${count} files are`} in ${name}, among your downloads.`);
    localStorage.setItem(key, backup.saved);
  }

  /** @param {Blob} chosen */
  async function restoreAll(chosen) {
    const { saved, files } = readBackup(await chosen.text());
    const list = report.appendChild(make("ul"));
    for (const file of files) {
      list.append(make("li", {}, `${file.path}: ${await restore(contents, file).catch((error) => `not restored (${reason(error)})`)}.`));
    }
    await catchUp();
    if (saved > (localStorage.getItem(key) ?? "")) localStorage.setItem(key, saved);
  }

  const chooser = make("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => {
    const chosen = chooser.files?.[0];
    chooser.value = ""; // or choosing the same file again would be no change
    if (chosen) void attempt("Nothing was restored", () => restoreAll(chosen));
  });
  const box = make("dialog", { className: "invariants-work jp-ThemedContainer", ariaLabel: "My work" });
  box.append(make("h2", {}, "My work"), kept, last,
    button("Download all my work", () => attempt("Nothing was downloaded", downloadAll)), button("Restore from a file", () => chooser.click()),
    chooser, report, copy, button("Close", () => box.close()));
  document.body.append(box);
  const opener = button("My work", () => refresh().then(() => (report.replaceChildren(), box.showModal())));
  opener.append(when);
  shell.add(new Widget({ node: make("div", { id: "invariants-my-work" }, opener) }), "top", { rank: 1000 });
  addEventListener("focus", refresh);
  void refresh();

  // Firefox puts this question to the student, so it waits until there is something to keep.
  /** @type {Promise<boolean> | undefined} */
  let asked;
  contents.fileChanged.connect(() => (asked ??= navigator.storage?.persist?.()));
}
