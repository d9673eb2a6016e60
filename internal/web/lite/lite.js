// The extension that gives JupyterLite its Go kernel, and looks after the student's work. It answers
// as a bundler's "federated" module would, so that no bundler is needed.

import { offerCorrections } from "./corrections.js";
import { make } from "../dom/dom.js";
import { driveOf } from "./drive.js";
import { tidyNotebooks } from "./files.js";
import { followLink } from "./link.js";
import { Machine } from "../machine/machine.js";
import { offerBackup, offerDownloads } from "./mywork.js";
import { openForTyping } from "../lab/proofs.js";
import { loader } from "./parts.js";
import { saver } from "./saving.js";

/** @import {App, KernelClient, KernelOptions, KernelSpecs, Message, Shared} from "./jupyterlite.d.ts" */

const NAME = "invariants";
const SPEC = { name: "gonb", display_name: "Go (built-in)", language: "go", argv: [], resources: {} };
const INTERRUPT = "invariants-interrupt";

const site = new URL("../../", /** @type {HTMLScriptElement} */ (document.currentScript).src);
const asked = new URLSearchParams(location.search); // before the application tidies the address
const parts = loader(site);
const machine = new Machine(parts.load);

/** @type {Map<string, () => void>} by kernel */
const interrupts = new Map();

/**
 * @param {App} app
 * @param {KernelOptions} options
 * @param {any} Signal
 */
function startKernel({ serviceManager: { contents, sessions } }, { id, name, location, sendMessage }, Signal) {
  let session = ""; // JupyterLite passes on only what names one of its clients
  const engine = machine.start("kernel", {
    env: { PWD: `/drive/${location}`.replace(/\/$/, "") },
    drive: driveOf(contents, () => [...sessions.running()].find(({ kernel }) => kernel?.id === id)?.path ?? ""),
    hear(/** @type {Message} */ message) {
      message.header.session = (message.channel !== "iopub" && message.parent_header.session) || session;
      if (message.parent_header.msg_id !== INTERRUPT && session) sendMessage(message);
    },
    crash: () => parts.warn("The Go kernel has stopped. Choose Kernel ▸ Restart Kernel."),
  });
  engine.catch((error) => parts.warn(`The Go kernel cannot start: ${error.message}.`));
  const header = { msg_id: INTERRUPT, msg_type: "interrupt_request" };
  interrupts.set(id, () => void engine.then(({ tell }) => tell({ channel: "control", header, metadata: {}, content: {} })));
  const kernel = {
    id, name, location, isDisposed: false, ready: Promise.resolve(), disposed: new Signal({}),
    // The kernel has a queue of its own, so this does not wait for the answer.
    async handleMessage(/** @type {Message} */ message) {
      session = message.header.session;
      void engine.then(({ tell }) => tell(message));
    },
    dispose() {
      if (kernel.isDisposed) return;
      kernel.isDisposed = true;
      session = "";
      void engine.then(({ end }) => end());
      kernel.disposed.emit();
    },
  };
  return kernel;
}

/** @type {Shared} */
let shared;
const borrow = async (/** @type {string} */ name) => (await Object.values(shared[name])[0].get())();

async function plugin() {
  const [{ IKernelSpecs, IKernelClient }, { Signal }, { Widget }] = await Promise.all([
    borrow("@jupyterlite/services" in shared ? "@jupyterlite/services" : "@jupyterlite/kernel"),
    borrow("@lumino/signaling"),
    borrow("@lumino/widgets"),
  ]);
  return {
    id: `${NAME}:kernel`,
    autoStart: true,
    requires: [IKernelSpecs, IKernelClient],
    /** @type {(app: App, specs: KernelSpecs, client: KernelClient) => void} */
    activate(app, specs, client) {
      specs.register({ spec: SPEC, create: async (options) => startKernel(app, options, Signal) });
      openForTyping(); // long before the kernel can send its keeper
      // JupyterLite's own Stop only drops the cells that are waiting, and tells no kernel.
      client.interrupt = async (id) => interrupts.get(id)?.();
      document.head.append(make("link", { rel: "stylesheet", href: new URL(`extensions/${NAME}/lite.css`, site).href }));
      tidyNotebooks(app.serviceManager.contents);
      const saving = saver(app, site);
      offerDownloads(app, saving, Widget);
      offerBackup(app, saving, Widget, site, parts.offline);
      offerCorrections(app, machine, parts.lessonAt, Widget);
      followLink(app, asked);
      void app.restored.then(() => parts.keep((name) => machine.part(name)));
    },
  };
}

const scope = /** @type {any} */ (window);
(scope._JUPYTERLAB ??= {})[NAME] = {
  init: (/** @type {Shared} */ packages) => void (shared = packages),
  get: () => plugin().then((made) => () => made),
};
