// A worker that holds the engine, for machine.js. It follows Go's wasm_exec.js, and gives
// package page, and package os, the page's services.

import { unpack } from "./unpack.js";

/** @typedef {(kind: string, value: any) => void} Hearer  kind is "done", "failed" or a stream */

/** @type {Map<number, Hearer>} */
const waiting = new Map();
let asked = 0;
/** @type {string[]} the messages that came before Go was listening */
const early = [];
let listener = (/** @type {string} */ message) => void early.push(message);

/** @type {(service: string, args: unknown[], hear: Hearer) => () => void} It returns what withdraws the request. */
function request(service, args, hear) {
  const id = ++asked;
  waiting.set(id, hear);
  postMessage({ id, service, args });
  return () => void (waiting.delete(id) && postMessage({ id, service: "cancel", args: [] }));
}

/** @type {(service: string, ...args: unknown[]) => Promise<any>} */
const ask = (service, ...args) => new Promise((done, failed) => request(service, args, (kind, value) => (kind === "done" ? done : failed)(value)));

const page = {
  ask: (/** @type {string} */ service, /** @type {unknown[]} */ ...args) => void ask(service, ...args),
  run: (/** @type {string} */ command, /** @type {Hearer} */ hear) => request("run", [JSON.parse(command)], hear),
  tell: (/** @type {string} */ message) => postMessage({ message }),
  listen: (/** @type {typeof listener} */ hear) => early.splice(0).forEach((listener = hear)),
};

// A file is read whole when it is opened, and written whole when it is closed.
/** @type {Map<number, {path: string, data: Uint8Array, at: number, pieces?: BlobPart[]}>} */
const files = new Map();
const opened = (/** @type {number} */ fd) => /** @type {NonNullable<ReturnType<typeof files.get>>} */ (files.get(fd));
const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };

/** @param {{size: number, modified?: number, folder?: boolean}} file */
function status({ size, modified = 0, folder = false }) {
  const zeros = Object.fromEntries("dev ino nlink uid gid rdev blksize blocks atimeMs ctimeMs".split(" ").map((name) => [name, 0]));
  return { ...zeros, size, mtimeMs: modified, mode: folder ? 0o40700 : 0o100600, isDirectory: () => folder };
}

/** @type {Record<string, (...args: any[]) => Promise<unknown>>} */
const calls = {
  stat: async (path) => status(await ask("stat", path)),
  fstat: async (fd) => status({ size: opened(fd).data.length }),
  async open(path, flags) {
    const writing = flags & constants.O_WRONLY;
    const old = writing && !(flags & constants.O_APPEND) ? "" : await ask("read", path).catch((why) => (writing ? "" : Promise.reject(why)));
    const data = await unpack(new Blob([old]));
    files.set(asked + 3, { path, data, at: 0, pieces: writing ? [data] : undefined });
    return asked++ + 3;
  },
  async read(fd, buffer, _, length) {
    const file = opened(fd);
    const piece = file.data.subarray(file.at, file.at + length);
    buffer.set(piece);
    file.at += piece.length;
    return piece.length;
  },
  async write(fd, buffer) {
    if (fd > 2) opened(fd).pieces?.push(buffer);
    else console.warn(new TextDecoder().decode(buffer));
    return buffer.length;
  },
  async close(fd) {
    const { path, pieces } = opened(fd);
    files.delete(fd);
    if (pieces) await ask("write", path, new Blob(pieces));
  },
};

const scope = /** @type {any} */ (globalThis);
Object.assign(scope, { page });
Object.assign(scope.fs, { constants });
for (const [name, call] of Object.entries(calls)) {
  scope.fs[name] = (/** @type {any[]} */ ...args) => {
    const then = args.pop();
    call(...args).then((value) => then(null, value), (why) => then({ code: String(why).includes("network") ? "ENETUNREACH" : "ENOENT" }));
  };
}

onmessage = async ({ data: { program, env, message, id, kind, value } }) => {
  if (message) return listener(message);
  if (!program) {
    const hear = waiting.get(id);
    if (kind === "done" || kind === "failed") waiting.delete(id);
    return hear?.(kind, value);
  }
  try {
    const go = Object.assign(new scope.Go(), { env });
    await go.run((await WebAssembly.instantiate(await unpack(program), go.importObject)).instance);
  } catch (error) {
    reportError(error);
  }
};
