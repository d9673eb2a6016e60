// The files of JupyterLite, as a machine's Drive. They lie under /drive, and /notebook is the kernel's own notebook.

/** @import {Contents, File} from "./jupyterlite.d.ts" */

const MAX_BYTES = 50e6; // of the files that one program is given

/** @type {Map<string, {modified: string, blob: Blob}>} by path */
const known = new Map();

/** @type {(contents: Contents, file: File) => Promise<Blob>} */
async function blobOf(contents, { path, last_modified: modified }) {
  const old = known.get(path);
  if (old?.modified === modified) return old.blob;
  const { format, content } = await contents.get(path, { content: true });
  const blob = new Blob([format === "base64" ? Uint8Array.from(atob(content), (c) => c.charCodeAt(0)) : format === "json" ? JSON.stringify(content) : content]);
  known.set(path, { modified, blob });
  return blob;
}

/** @type {(blob: Blob) => Promise<Partial<File>>} Text is stored as text, so that the editor can open it. */
async function modelOf(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  try {
    return { type: "file", format: "text", content: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    return { type: "file", format: "base64", content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
  }
}

/**
 * @param {Contents} contents
 * @param {() => string} notebook  its path
 * @returns {import("../machine/machine.js").Drive}
 */
export function driveOf(contents, notebook) {
  const local = (/** @type {string} */ path) => (path === "/notebook" ? notebook() : path.replace(/^\/drive\/?/, ""));
  return {
    async list(folder) {
      /** @type {[string, Blob | null][]} */
      const all = [];
      let room = MAX_BYTES;
      for (const folders = [local(folder)]; folders.length > 0; ) {
        /** @type {File[]} */
        const files = await contents.get(String(folders.shift()), { content: true }).then(({ content }) => content, () => []);
        for (const file of files) {
          if (file.type === "directory") folders.push(file.path);
          else if (file.type === "notebook" || (room -= file.size) < 0) continue;
          all.push([`/drive/${file.path}`, file.type === "directory" ? null : await blobOf(contents, file)]);
        }
      }
      return all;
    },
    async stat(path) {
      const { size, last_modified, type } = await contents.get(local(path), { content: false });
      return { size: size ?? 0, modified: Date.parse(last_modified) || 0, folder: type === "directory" };
    },
    async read(path) {
      if (path !== "/notebook") return blobOf(contents, await contents.get(local(path), { content: false }));
      const file = await contents.get(notebook(), { content: true, type: "notebook", format: "json" }); // an upload is stored as it came
      // The kernel wants only the code, and the pictures are most of the file.
      return new Blob([JSON.stringify(file.content, (key, value) => (key === "outputs" ? [] : key === "attachments" ? {} : value))]);
    },
    async write(path, content) {
      await contents.save(local(path), content ? await modelOf(content) : { type: "directory", format: "json" });
    },
    remove: (path) => contents.delete(local(path)),
  };
}
