// A worker that runs one program after another for machine.js. It is stopped by being ended.

import { filesIn, unpack } from "./unpack.js";
import { parentOf, run } from "./wasi.js";

/**
 * @typedef {object} Job
 * @property {{id: number, blob: Blob}} program
 * @property {string[]} args
 * @property {string[]} env
 * @property {{path: string, id?: number, blob?: Blob, packed?: boolean}[]} files  one with an id is sent only once; one with neither is a folder
 *
 * @typedef {{status: number, trap?: string, deep?: boolean, written: Record<string, Blob | null>, removed: string[]}} Ending
 * @typedef {{stream: string, bytes: Uint8Array<ArrayBuffer>} | Ending} Report
 */

const MAX_PROGRAMS = 12;
const MAX_PAGES = [0x80, 0x80, 0x01]; // 1 GB of memory, as a count of pages in LEB128
const BYTES_A_MILLISECOND = 4000; // of output; with no limit, an endless loop would fill the page's memory
const [WINDOW, WRITES] = [50, 100]; // so many writes in so many milliseconds are sent at once, and the rest together

/** @type {Map<number, WebAssembly.Module>} least recently used first */
const programs = new Map();
/** @type {Map<number, ReturnType<typeof filesIn>>} */
const parts = new Map();

/**
 * Gives a program's memory a limit, so that Go reports its end before the browser closes the tab.
 * @param {Uint8Array<ArrayBuffer>} code
 */
function limited(code) {
  for (let at = 8; at < code.length; ) {
    const start = at++;
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) [size, more] = [size + (code[at] & 127) * 2 ** shift, code[at++] > 127];
    if (code[start] === 5 && code[at + 1] === 0) {
      const section = [5, size + MAX_PAGES.length, 1, 1, ...code.subarray(at + 2, at + size), ...MAX_PAGES];
      const whole = new Uint8Array(start + section.length + code.length - at - size);
      whole.set(code.subarray(0, start));
      whole.set(section, start);
      whole.set(code.subarray(at + size), start + section.length);
      return whole;
    }
    at += size;
  }
  return code;
}

function outlet() {
  /** @type {Uint8Array[]} */
  let held = [];
  let [stream, opened, writes, due] = ["", 0, 0, 0];
  function flush() {
    const bytes = new Uint8Array(held.reduce((sum, piece) => sum + piece.length, 0));
    held.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
    held = [];
    if (bytes.length === 0) return;
    due = Math.max(due, performance.now() - 1000) + 0.1 + bytes.length / BYTES_A_MILLISECOND;
    postMessage({ stream, bytes }, { transfer: [bytes.buffer] });
    while (performance.now() < due);
  }
  /** @type {(to: string, bytes: Uint8Array) => void} */
  function write(to, bytes) {
    if (to !== stream) flush();
    if (performance.now() - opened > WINDOW) [opened, writes] = [performance.now(), 0];
    stream = to;
    held.push(bytes);
    if (to === "will" || writes++ < WRITES || bytes.length > 1000) flush();
  }
  return { write, rest: flush };
}

/**
 * @param {Job} job
 * @returns {Promise<Ending>}
 */
async function work(job) {
  /** @type {Map<string, import("./wasi.js").Entry>} */
  const files = new Map([["/", { size: 0 }], ["/tmp", { size: 0 }], ["/dev", { size: 0 }], ["/dev/will", { size: 0, stream: "will" }]]);
  const loading = job.files.map(async ({ path, id = 0, blob, packed }) => {
    /** @type {ReturnType<typeof filesIn> | undefined} */
    const held = !blob ? parts.get(id) : packed ? filesIn(await unpack(blob)) : [["", new Uint8Array(await blob.arrayBuffer())]];
    if (id && held) parts.set(id, held);
    for (const [inner, data] of held ?? [["", undefined]]) {
      for (let folder = parentOf(path + inner); !files.has(folder); folder = parentOf(folder)) files.set(folder, { size: 0 });
      files.set(path + inner, { data, size: data?.length ?? 0 });
    }
  });
  const program = programs.get(job.program.id) ?? (await WebAssembly.compile(limited(await unpack(job.program.blob))));
  programs.delete(job.program.id);
  programs.set(job.program.id, program);
  if (programs.size > MAX_PROGRAMS) programs.delete([...programs.keys()][0]);
  await Promise.all(loading);

  const out = outlet();
  const status = await run(program, { ...job, files, ...out }).finally(out.rest);
  const written = [...files].filter(([, entry]) => entry.written).map(([path, { data, size }]) => [path, data ? new Blob([data.subarray(0, size)]) : null]);
  return { status, written: Object.fromEntries(written), removed: job.files.map(({ path }) => path).filter((path) => !files.has(path)) };
}

onmessage = async (/** @type {MessageEvent<Job>} */ { data }) => {
  const trapped = (/** @type {Error} */ { message }) => ({ status: 2, trap: message, deep: /stack|recursion/i.test(message), written: {}, removed: [] });
  postMessage(await work(data).catch(trapped));
};
