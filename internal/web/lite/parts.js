// Fetches the Go parts of a JupyterLite site, shows how that is going, and keeps the site for use offline.

/** @import {Manifest} from "./jupyterlite.d.ts" */

const QUIET = 400; // milliseconds before progress is shown
const PATIENCE = 5000; // for the service worker, without which nothing is kept

/** @param {URL} site */
export function loader(site) {
  const note = Object.assign(document.createElement("div"), { role: "status", id: "invariants-progress" });
  note.style.cssText = `position:fixed;right:12px;bottom:36px;z-index:10000;max-width:80vw;padding:8px 14px;border:1px solid var(--jp-border-color1);
    border-radius:4px;background:var(--jp-layout-color1);color:var(--jp-ui-font-color1);font:14px var(--jp-ui-font-family);pointer-events:none`;
  let [wanted, got, pending, began, warning] = [0, 0, 0, 0, ""];

  function show() {
    note.textContent = warning || `Fetching Go: ${(got / 1e6).toFixed(1)} of ${(wanted / 1e6).toFixed(1)} MB`;
    if (!warning && pending === 0) note.remove();
    else if (warning || performance.now() - began > QUIET) document.body.append(note);
  }

  const kept = new Promise((done) => {
    const workers = navigator.serviceWorker; // there are none on a site that is served without HTTPS
    workers?.register(new URL("service-worker.js", site)).catch(done);
    workers?.addEventListener("controllerchange", done);
    setTimeout(done, workers && !workers.controller ? PATIENCE : 0);
  });
  /** @type {Promise<Manifest>} */
  const manifest = kept.then(() => fetch(new URL("export.json", site), { cache: "no-cache" })).then((response) => response.json());

  /** @param {string} name  a part's own, or one that the manifest gives to a file */
  async function load(name) {
    const { files, parts } = await manifest;
    const path = `go/${parts[name] ?? name}`;
    if (pending++ === 0) [wanted, got, began] = [0, 0, performance.now()];
    wanted += files[path]?.size ?? 0;
    try {
      const response = await fetch(new URL(path, site));
      if (!response.ok) throw new RangeError("the course has been updated, so save your work and reload the page");
      /** @type {TransformStream<Uint8Array, Uint8Array>} */
      const counter = new TransformStream({
        transform(piece, onward) {
          got += piece.length;
          show();
          onward.enqueue(piece);
        },
      });
      return await new Response(response.body?.pipeThrough(counter)).blob();
    } catch (error) {
      throw error instanceof RangeError ? error : new Error("this needs a part of Go that has not been fetched yet, and the network is out of reach");
    } finally {
      pending--;
      show();
    }
  }

  return {
    load,
    warn(/** @type {string} */ text) {
      warning = text;
      show();
      setTimeout(() => ((warning = ""), show()), 4 * PATIENCE);
    },
    /**
     * Fetches all but the lazy files, which the service worker then has.
     * @param {(name: string) => Promise<Blob>} part
     */
    async keep(part) {
      const paths = Object.entries((await manifest).files).flatMap(([path, { lazy }]) => (lazy ? [] : path));
      await Promise.allSettled(paths.filter((path) => path.startsWith("go/")).map((path) => part(path.slice("go/".length))));
      if (!navigator.serviceWorker?.controller) return;
      const rest = paths.values();
      const fetchRest = async () => {
        for (const path of rest) await fetch(new URL(path.split("/").map(encodeURIComponent).join("/"), site), { method: "HEAD" });
      };
      await Promise.all([fetchRest(), fetchRest(), fetchRest()]).then(() => (document.body.dataset.offline = "ready"), console.warn);
    },
  };
}
