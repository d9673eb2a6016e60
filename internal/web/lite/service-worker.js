// Keeps a JupyterLite site for use offline. A file is stored under the digest that export.json gives it,
// and each visit reads that afresh if it can. So nothing stale is served, and nothing is fetched twice.
// A HEAD request asks it to store a file. It answers 200 if it had the file, and 201 if it has it now.

/**
 * @import {Manifest} from "./jupyterlite.d.ts"
 * @typedef {Event & {request: Request, respondWith(response: Promise<Response>): void, waitUntil(work: Promise<unknown>): void}} Occasion
 */

const worker = /** @type {any} */ (self);
const site = new URL(worker.registration.scope);
const MANIFEST = new URL("export.json", site);
const PATIENCE = 4000; // milliseconds, on a network that does not answer
const store = () => caches.open(`invariants ${site.pathname}`);
const keyOf = (/** @type {string} */ sum) => new URL(`?${sum}`, site).href;

/** @type {Manifest | undefined} */
let latest;

/** @type {(afresh: boolean) => Promise<Manifest | undefined>} */
async function manifest(afresh) {
  const cache = await store();
  latest ??= await (await cache.match(MANIFEST))?.json();
  if (latest && !afresh) return latest;
  try {
    const response = await fetch(MANIFEST, { cache: "no-cache", signal: latest && AbortSignal.timeout(PATIENCE) });
    const { files } = (latest = /** @type {Manifest} */ (await response.clone().json()));
    await cache.put(MANIFEST, response);
    const wanted = new Set([MANIFEST.href, ...Object.values(files).map(({ sum }) => keyOf(sum))]);
    void cache.keys().then((keys) => keys.forEach((key) => wanted.has(key.url) || cache.delete(key)));
  } catch {
    // What is stored will do.
  }
  return latest;
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const path = decodeURIComponent(url.pathname.slice(site.pathname.length)).replace(/(^|\/)$/, "$1index.html");
  const current = await manifest(request.mode === "navigate" || (path === "export.json" && request.cache === "reload"));
  if (path === "export.json" && current) return Response.json(current);
  const file = current?.files[path];
  if (!file) return fetch(request);
  const cache = await store();
  const stored = await cache.match(keyOf(file.sum));
  if (stored) return request.method === "HEAD" ? new Response() : stored;
  const fetched = await fetch(url.origin + url.pathname, { cache: "no-cache" });
  const response = fetched.redirected ? new Response(fetched.body, fetched) : fetched; // a page cannot be given a redirection
  if (!response.ok) return response;
  // Halfway through an upload, a host may have the list of one export and this file of another.
  const kept = response.clone().arrayBuffer().then(async (content) => {
    const sum = Array.from(new Uint8Array(await crypto.subtle.digest("SHA-256", content)), (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!sum.startsWith(file.sum)) return 409;
    await cache.put(keyOf(file.sum), new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
    return 201;
  }).catch(() => 507);
  return request.method === "HEAD" ? new Response(null, { status: await kept }) : response;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {Occasion} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {Occasion} */ event) => {
  if (["GET", "HEAD"].includes(event.request.method) && event.request.url.startsWith(site.href)) event.respondWith(answer(event.request));
});
