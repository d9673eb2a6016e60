// Fetches the Go parts of a JupyterLite site, shows how that is going, and keeps the site for use offline.

import { make } from "../dom/dom.js";
import { reason } from "./elements.js";

/** @import {Manifest, Notebook} from "./jupyterlite.d.ts" */

const QUIET = 400; // milliseconds before progress is shown
const PATIENCE = 5000; // for the service worker, without which nothing is kept
const AGAIN = 60_000; // before another try at the offline copy

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

/** @param {URL} site */
export function loader(site) {
  const note = make("div", { role: "status", id: "invariants-progress" });
  let [wanted, got, pending, began, message] = [0, 0, 0, 0, ""];
  let offline = "The copy of the course for use offline is not ready yet.";

  function show() {
    note.textContent = message || `Fetching Go: ${megabytes(got)} of ${megabytes(wanted)} MB`;
    if (!message && pending === 0) note.remove();
    else if (message || performance.now() - began > QUIET) document.body.append(note);
  }

  /** @type {(text: string, time?: number) => void} */
  function say(text, time = 4 * PATIENCE) {
    message = text;
    show();
    setTimeout(() => message === text && ((message = ""), show()), time);
  }

  const kept = new Promise((done) => {
    const workers = navigator.serviceWorker; // there are none on a site that is served without HTTPS
    workers?.register(new URL("service-worker.js", site)).catch(done);
    workers?.addEventListener("controllerchange", done);
    setTimeout(done, workers && !workers.controller ? PATIENCE : 0);
  });

  const unreachable = () => Promise.reject(new Error("a part of the course has not been fetched yet, and the network is out of reach"));

  /** @type {(path: string, options?: RequestInit) => Promise<Response>} Its error says what went wrong. */
  async function get(path, options) {
    const response = await fetch(new URL(path.split("/").map(encodeURIComponent).join("/"), site), options).catch(unreachable);
    if (response.ok) return response;
    if (response.status === 507) throw new Error("the browser has no room for it");
    const now = path !== "export.json" && (await get("export.json", { cache: "reload" }).then((list) => list.json()).catch(() => undefined));
    if (now && now.files[path]?.sum !== (await manifest()).files[path]?.sum) throw new Error("the course has been updated, so save your work and reload the page");
    if (response.status === 409) throw new Error(`the site's host has the wrong ${path}`);
    throw new Error(`the site's host answered with error ${response.status} for ${path}; try again, and tell your teacher if it goes on`);
  }

  /** @type {Promise<Manifest> | undefined} */
  let listing;
  function manifest() {
    listing ??= kept.then(() => get("export.json", { cache: "no-cache" })).then((response) => response.json());
    listing.catch(() => (listing = undefined));
    return listing;
  }

  /** @param {string} name  a part's own, or one that the manifest gives to a file */
  async function load(name) {
    const { files, parts } = await manifest();
    const path = `go/${parts[name] ?? name}`;
    if (pending++ === 0) [wanted, got, began] = [0, 0, performance.now()];
    wanted += files[path]?.size ?? 0;
    try {
      /** @type {TransformStream<Uint8Array, Uint8Array>} */
      const counter = new TransformStream({
        transform(piece, onward) {
          got += piece.length;
          show();
          onward.enqueue(piece);
        },
      });
      return await new Response((await get(path)).body?.pipeThrough(counter)).blob().catch(unreachable);
    } finally {
      pending--;
      show();
    }
  }

  /**
   * Fetches what a first exercise needs, and then the rest, which the service worker keeps.
   * @param {(name: string) => Promise<Blob>} part
   */
  async function keep(part) {
    try {
      const { files, parts } = await manifest();
      const nameOf = (/** @type {string} */ path) => Object.keys(parts).find((name) => path === `go/${parts[name]}`) ?? path.slice("go/".length);
      const paths = Object.keys(files).filter((path) => files[path].when !== "never");
      await Promise.all(paths.filter((path) => files[path].when === "first").map((path) => part(nameOf(path))));
      if (!navigator.serviceWorker?.controller) throw new Error(isSecureContext ? "the browser has not allowed it on this visit" : "the site is not served over HTTPS");
      let fresh = false;
      const rest = paths.values();
      const lane = async () => {
        for (const path of rest) if ((await get(path, { method: "HEAD" })).status === 201) fresh = true;
      };
      await Promise.all([lane(), lane(), lane()]); // so few leave room for what a cell is waiting for
      [offline, document.body.dataset.offline] = ["The course is ready to use offline in this browser.", "ready"];
      if (fresh && !message) say(offline, 2 * PATIENCE);
    } catch (error) {
      offline = `The course is not ready to use offline, because ${reason(error)}.`;
      setTimeout(keep, AGAIN, part);
    }
  }

  return {
    load,
    keep,
    warn: say,
    offline: () => offline,
    /** @type {(path: string) => Promise<Notebook | undefined>} as the site has it */
    lessonAt: async (path) => (`files/${path}` in (await manifest()).files ? (await get(`files/${path}`)).json() : undefined),
  };
}
