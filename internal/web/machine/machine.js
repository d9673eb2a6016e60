// What a page is to the engine in its worker: somewhere to run programs, and some files.

/** @import {Ending, Job, Report} from "./runner.js" */

/**
 * @typedef {object} Command  See page_js.go.
 * @property {string} program
 * @property {string[] | null} args
 * @property {string[]} env
 * @property {boolean} tool
 * @property {string} folder
 * @property {Names} texts
 * @property {Names} parts
 * @property {Names} made
 * @property {Names} keep
 * @typedef {Record<string, string> | null} Names  by path
 *
 * @typedef {object} Drive  The reader's own files.
 * @property {(folder: string) => Promise<[string, Blob | null][]>} list  with null for a folder
 * @property {(path: string) => Promise<{size: number, modified: number, folder: boolean}>} stat
 * @property {(path: string) => Promise<Blob>} read
 * @property {(path: string, content: Blob | null) => Promise<void>} write
 * @property {(path: string) => Promise<void>} remove
 */

const PARTS = "/parts/";
const KEPT = "/tmp/.kept-"; // the files of show.Keep, which last from one program to the next
const MAX_IDLE = 2; // workers of each kind

/** @param {string} script */
const address = (script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

export class Machine {
  /** @type {Map<string, Promise<Blob>>} */
  #parts = new Map();
  /** @type {Map<boolean, {worker: Worker, has: Set<number>}[]>} by whether they run the compiler and the linker */
  #idle = new Map([[true, []], [false, []]]);
  /** @type {WeakMap<Blob, number>} */
  #ids = new WeakMap();
  #count = 0;
  /** @type {Promise<{runner: string, engine: string}> | undefined} */
  #scripts;
  #load;

  /** @param {(name: string) => Promise<Blob>} load  fetches an exported part, compressed */
  constructor(load) {
    this.#load = load;
  }

  /** @param {string} name */
  part(name) {
    const part = this.#parts.get(name) ?? this.#load(name);
    this.#parts.set(name, part);
    part.catch(() => this.#parts.delete(name));
    return part;
  }

  /** @param {string} name */
  async json(name) {
    return new Response((await this.part(name)).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  /** @param {"runner" | "engine"} kind */
  async #worker(kind) {
    this.#scripts ??= this.json("workers").then(({ runner, engine }) => ({ runner: address(runner), engine: address(engine) }));
    return new Worker((await this.#scripts)[kind]);
  }

  /** @param {Blob} blob */
  #id(blob) {
    if (!this.#ids.has(blob)) this.#ids.set(blob, ++this.#count);
    return this.#ids.get(blob) ?? 0;
  }

  /**
   * @param {Command} command
   * @param {Map<string, Blob>} made
   * @param {Drive | undefined} drive
   * @param {(stream: string, bytes: Uint8Array) => void} take
   * @param {AbortSignal} signal
   */
  async #run(command, made, drive, take, signal) {
    const each = (/** @type {Names} */ names) => Object.entries(names ?? {});
    const [program, parts, own] = await Promise.all([
      made.get(command.program) ?? this.part(command.program),
      Promise.all(each(command.parts).map(async ([path, name]) => /** @type {const} */ ([path, await this.part(name)]))),
      (command.folder && drive?.list(command.folder)) || [],
    ]);
    const idle = this.#idle.get(command.tool) ?? [];
    const { worker, has } = idle.pop() ?? { worker: await this.#worker("runner"), has: new Set() };
    /** @type {(packed: boolean) => (file: readonly [string, Blob | null]) => Job["files"][number]} */
    const once = (packed) => ([path, blob]) => {
      if (!blob) return { path };
      const id = this.#id(blob);
      return has.has(id) ? { path, id } : { path, id, blob, packed };
    };
    const files = [
      { path: command.folder || "/tmp" },
      ...parts.map(once(true)),
      ...own.map(once(false)),
      ...each(command.texts).map(([path, text]) => ({ path, blob: new Blob([text]) })),
      ...each(command.made).map(([path, name]) => ({ path, blob: made.get(name) })),
      ...[...made].filter(([path]) => !command.tool && path.startsWith(KEPT)).map(once(false)),
    ];
    for (const file of files) if ("id" in file && file.id) has.add(file.id);
    /** @type {Ending} */
    const ending = await new Promise((done, failed) => {
      signal.onabort = worker.onerror = () => {
        worker.terminate();
        failed(new Error("the browser ended the program, perhaps for want of memory"));
      };
      worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => ("stream" in data ? take(data.stream, data.bytes) : done(data));
      if (signal.aborted) signal.dispatchEvent(new Event("abort"));
      worker.postMessage({ program: { id: this.#id(program), blob: program }, args: ["cell", ...(command.args ?? [])], env: command.env, files });
    });
    signal.onabort = null;
    if (idle.length < MAX_IDLE && !ending.trap) idle.push({ worker, has });
    else worker.terminate();
    for (const [path, blob] of Object.entries(ending.written)) {
      if (blob && command.keep?.[path]) made.set(command.keep[path], blob);
      else if (blob && path.startsWith(KEPT)) made.set(path, blob);
      else if (path.startsWith("/drive/")) await drive?.write(path, blob);
    }
    for (const path of ending.removed) {
      if (path.startsWith(KEPT)) made.delete(path);
      else if (path.startsWith("/drive/")) await drive?.remove(path);
    }
    return JSON.stringify(ending);
  }

  /**
   * Starts an engine, and returns the ways to send it a message and to end it.
   * @param {string} name  of its part
   * @param {{env?: Record<string, string>, drive?: Drive, hear: (message: any) => void, crash: () => void}} options
   */
  async start(name, { env = {}, drive, hear, crash }) {
    const [program, worker] = await Promise.all([this.part(name), this.#worker("engine")]);
    /** @type {Map<string, Blob>} */
    const made = new Map();
    /** @type {Map<number, AbortController>} */
    const running = new Map();
    const none = () => Promise.reject(new Error("no such file"));

    worker.onerror = crash;
    worker.onmessage = async ({ data: { message, id, service, args } }) => {
      if (message) return hear(JSON.parse(message));
      const answer = (/** @type {string} */ kind, /** @type {unknown} */ value) => worker.postMessage({ id, kind, value });
      /** @type {Record<string, (...args: any[]) => unknown>} */
      const services = {
        run: (command, stop = new AbortController()) => {
          running.set(id, stop);
          return this.#run(command, made, drive, answer, stop.signal).finally(() => running.delete(id));
        },
        cancel: () => running.get(id)?.abort(),
        copy: (from, to, blob = made.get(from)) => void (blob && made.set(to, blob)),
        forget: (name) => made.delete(name),
        stat: drive?.stat ?? none,
        write: drive?.write ?? none,
        // A part that is a folder of texts holds them as JSON.
        read: async (path, [part, file] = path.slice(PARTS.length).split("/")) =>
          !path.startsWith(PARTS) ? (drive?.read ?? none)(path) : file ? ((await this.json(part))[file] ?? none()) : this.part(part),
      };
      try {
        answer("done", await services[service](...args));
      } catch (error) {
        answer("failed", error instanceof Error ? error.message : String(error));
      }
    };
    worker.postMessage({ program, env });
    return {
      tell: (/** @type {unknown} */ message) => worker.postMessage({ message: JSON.stringify(message) }),
      end() {
        worker.terminate();
        for (const stop of running.values()) stop.abort();
      },
    };
  }
}
