// As much of WASI as Go's programs use, over files that are held in memory.

/**
 * @typedef {object} Entry  A file, a folder or a device.
 * @property {Uint8Array<ArrayBuffer>} [data]  a file's bytes, and room for more
 * @property {number} size
 * @property {boolean} [written]  by this run; until then its data may be shared
 * @property {string} [stream]  a device's name
 *
 * @typedef {object} World
 * @property {string[]} args
 * @property {string[]} env
 * @property {Map<string, Entry>} files  by absolute path
 * @property {(stream: string, bytes: Uint8Array<ArrayBuffer>) => void} write
 * @property {() => void} rest  is called before the program sleeps
 */

const [BADF, EXIST, INVAL, ISDIR, NOENT, NOSPC, NOSYS, NOTDIR, NOTEMPTY] = [8, 20, 28, 31, 44, 51, 52, 54, 55];
const MAX_FILE = 200e6;

/** @param {string} path */
export const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";

/** @param {Entry} entry */
const typeOf = (entry) => (entry.stream ? 2 : entry.data ? 4 : 3);

/**
 * Makes a file the run's own, with a new size.
 * @param {Entry} file
 * @param {number} size
 */
function resize(file, size) {
  if (size > MAX_FILE) throw NOSPC;
  let data = file.data ?? new Uint8Array();
  if (!file.written || size > data.length) {
    const old = data.subarray(0, Math.min(size, file.size));
    (data = new Uint8Array(Math.ceil(1.5 * size))).set(old);
  }
  return Object.assign(file, { data: data.fill(0, size, file.size), size, written: true }).data;
}

/**
 * Runs a program to its end, and returns its exit status. A trap is thrown.
 * @param {WebAssembly.Module} program
 * @param {World} world
 */
export async function run(program, { args, env, files, write, rest }) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const device = (/** @type {string} */ stream) => ({ path: "", entry: { size: 0, stream }, at: 0, append: false });
  /** @type {({path: string, entry: Entry, at: number, append: boolean} | undefined)[]} */
  const open = [device("stdin"), device("stdout"), device("stderr"), { path: "/", entry: { size: 0 }, at: 0, append: false }];

  const view = () => new DataView(memory.buffer);
  const bytes = (/** @type {number} */ at, /** @type {number} */ length) => new Uint8Array(memory.buffer, at, length);
  const put32 = (/** @type {number} */ at, /** @type {number} */ n) => view().setUint32(at, n, true);
  const put64 = (/** @type {number} */ at, /** @type {number} */ n) => view().setBigUint64(at, BigInt(Math.round(n)), true);
  /** @type {(errno: number) => never} */
  const fail = (errno) => { throw errno; };
  const opened = (/** @type {number} */ fd) => open[fd] ?? fail(BADF);
  const found = (/** @type {string} */ path) => files.get(path) ?? fail(NOENT);
  const within = (/** @type {string} */ folder) => [...files].filter(([path]) => path !== "/" && parentOf(path) === folder);
  /** Go has cleaned the path already. @type {(fd: number, at: number, length: number) => string} */
  const pathAt = (fd, at, length) => "/" + `${opened(fd).path}/${decoder.decode(bytes(at, length))}`.split("/").filter((part) => part && part !== ".").join("/");
  /** @type {(path: string, entry: Entry) => void} */
  const create = (path, entry) => void (typeOf(found(parentOf(path))) === 3 ? files.set(path, entry) : fail(NOTDIR));
  /** @type {(entry: Entry, at: number) => void} */
  const describe = (entry, at) => {
    bytes(at, 64).fill(0)[16] = typeOf(entry);
    put64(at + 32, entry.size);
  };

  const encode = (/** @type {string} */ text) => encoder.encode(`${text}\0`);
  /** @type {(name: string, encoded: Uint8Array[]) => Record<string, (a: number, b: number) => void>} */
  const strings = (name, encoded) => ({
    [`${name}_sizes_get`](count, size) {
      put32(count, encoded.length);
      put32(size, encoded.reduce((sum, text) => sum + text.length, 0));
    },
    [`${name}_get`](pointers, at) {
      encoded.forEach((text, i) => {
        put32(pointers + 4 * i, at);
        bytes(at, text.length).set(text);
        at += text.length;
      });
    },
  });

  /** Reads or writes at an offset, or else where the descriptor is. */
  const transfer = (/** @type {boolean} */ writing) =>
    /** @type {(fd: number, list: number, count: number, a: number, b?: number) => void} */ ((fd, list, count, a, b) => {
      const file = opened(fd);
      const { entry } = file;
      const start = b !== undefined ? a : writing && file.append ? entry.size : file.at;
      let at = start;
      if (typeOf(entry) === 3) throw ISDIR;
      for (let i = 0; i < count; i++) {
        let piece = bytes(view().getUint32(list + 8 * i, true), view().getUint32(list + 8 * i + 4, true));
        if (!writing) piece.set((piece = entry.data?.subarray(at, Math.min(entry.size, at + piece.length)) ?? new Uint8Array()));
        else if (entry.stream) write(entry.stream, piece.slice());
        else resize(entry, Math.max(entry.size, at + piece.length)).set(piece, at);
        at += piece.length;
      }
      if (b === undefined) file.at = at;
      put32(b ?? a, at - start);
    });

  /** @type {Record<string, (...args: number[]) => void>} Each throws its errno. */
  const calls = {
    ...strings("args", args.map(encode)),
    ...strings("environ", env.map(encode)),
    clock_time_get: (clock, _, at) => put64(at, 1e6 * (clock === 0 ? Date.now() : performance.now() + 1)),
    random_get: (at, length) => {
      for (let done = 0; done < length; done += 65536) crypto.getRandomValues(bytes(at + done, Math.min(65536, length - done)));
    },
    sched_yield() {},
    proc_exit(status) { throw { status }; },
    poll_oneoff(wanted, events, _, count) {
      // A worker cannot sleep without shared memory, which a plain host does not allow.
      const until = performance.now() + Number(view().getBigUint64(wanted + 24, true)) / 1e6;
      for (rest(); performance.now() < until; );
      bytes(events, 32).fill(0).set(bytes(wanted, 8));
      put32(count, 1);
    },
    fd_prestat_get: (fd, at) => (fd === 3 ? bytes(at, 8).set([0, 0, 0, 0, 1, 0, 0, 0]) : fail(BADF)),
    fd_prestat_dir_name: (_, at) => bytes(at, 1).set(encoder.encode("/")),
    fd_fdstat_get: (fd, at) => void (bytes(at, 24).fill(0)[0] = typeOf(opened(fd).entry)),
    fd_filestat_get: (fd, at) => describe(opened(fd).entry, at),
    fd_filestat_set_size: (fd, size) => void resize(opened(fd).entry, size),
    fd_sync() {},
    fd_close: (fd) => void (open[fd] = undefined),
    fd_read: transfer(false),
    fd_pread: transfer(false),
    fd_write: transfer(true),
    fd_pwrite: transfer(true),
    fd_seek(fd, offset, whence, at) {
      const file = opened(fd);
      const to = offset + [0, file.at, file.entry.size][whence];
      put64(at, (file.at = to >= 0 ? to : fail(INVAL)));
    },
    fd_readdir(fd, at, length, from, used) {
      const records = within(opened(fd).path).flatMap(([path, entry], i) => {
        const [head, name] = [new DataView(new ArrayBuffer(24)), encoder.encode(path.slice(path.lastIndexOf("/") + 1))];
        for (const [offset, n] of [[0, i + 1], [8, i + 1], [16, name.length], [20, typeOf(entry)]]) head.setUint32(offset, n, true);
        return i < from ? [] : [...new Uint8Array(head.buffer), ...name];
      });
      bytes(at, length).set(records.slice(0, length));
      put32(used, Math.min(length, records.length));
    },
    path_open(fd, _, at, length, how, rights, __, flags, result) {
      const path = pathAt(fd, at, length);
      const [creating, folder, exclusive, emptying] = [1, 2, 4, 8].map((bit) => how & bit);
      if (creating && exclusive && files.has(path)) throw EXIST;
      if (creating && !files.has(path)) create(path, { data: new Uint8Array(), size: 0, written: true });
      const entry = found(path);
      if (folder && typeOf(entry) !== 3) throw NOTDIR;
      if (emptying && entry.data) resize(entry, 0);
      if (typeOf(entry) === 3 && rights & 64) throw ISDIR; // the right to write
      put32(result, open.push({ path, entry, at: 0, append: (flags & 1) > 0 }) - 1);
    },
    path_filestat_get: (fd, _, at, length, result) => describe(found(pathAt(fd, at, length)), result),
    path_create_directory: (fd, at, length) => (files.has(pathAt(fd, at, length)) ? fail(EXIST) : create(pathAt(fd, at, length), { size: 0, written: true })),
    path_unlink_file: (fd, at, length) => void (found(pathAt(fd, at, length)).data ? files.delete(pathAt(fd, at, length)) : fail(ISDIR)),
    path_remove_directory(fd, at, length) {
      const path = pathAt(fd, at, length);
      if (found(path).data || within(path).length > 0) throw found(path).data ? NOTDIR : NOTEMPTY;
      files.delete(path);
    },
    path_rename(fd, at, length, toFD, toAt, toLength) {
      const [from, to] = [pathAt(fd, at, length), pathAt(toFD, toAt, toLength)];
      const file = found(from);
      if (!file.data) throw NOSYS;
      resize(file, file.size);
      create(to, file);
      if (from !== to) files.delete(from);
    },
  };

  /** @type {WebAssembly.ModuleImports} */
  const imports = {};
  for (const { name } of WebAssembly.Module.imports(program)) {
    imports[name] = (/** @type {(number | bigint)[]} */ ...numbers) => {
      try {
        return name in calls ? (calls[name](...numbers.map(Number)), 0) : NOSYS;
      } catch (errno) {
        if (typeof errno === "number") return errno;
        throw errno;
      }
    };
  }
  const { exports } = await WebAssembly.instantiate(program, { wasi_snapshot_preview1: imports });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  try {
    /** @type {() => void} */ (exports._start)();
    return 0;
  } catch (end) {
    if (end instanceof Error) throw end;
    return /** @type {{status: number}} */ (end).status;
  }
}
