// The one file that holds all of a student's work. docs/browser.md describes it.

import { find, holds, isOwn, keepBeside, ownFiles, write } from "./files.js";

/**
 * @import {Contents, Context, File} from "./jupyterlite.d.ts"
 * @typedef {Pick<File, "path" | "type" | "format" | "content" | "last_modified">} Entry
 */

const FORMAT = "invariants-work";

/**
 * @param {Contents} contents
 * @param {Iterable<Context>} open  Those that could not be saved, as on a full disk, are taken as they stand.
 */
export async function backUp(contents, open) {
  const saved = new Date().toISOString();
  /** @type {Map<string, Entry>} */
  const files = new Map();
  for (const { path, type, format, content, last_modified } of await ownFiles(contents)) files.set(path, { path, type, format, content, last_modified });
  for (const { path, model } of open) {
    const form = model.cells ? { type: "notebook", format: "json", content: model.toJSON() } : { type: "file", format: "text", content: model.toString() };
    if (model.dirty) files.set(path, { path, ...form, last_modified: saved });
  }
  return { format: FORMAT, version: 1, saved, files: [...files.values()] };
}

/** @param {any} file */
const isEntry = (file) =>
  typeof file?.path === "string" && !/(^|\/)\.{0,2}(\/|$)/.test(file.path) && ["notebook", "file"].includes(file.type) && Date.parse(file.last_modified) > 0 &&
  (file.format === "json" ? file.content !== undefined : ["text", "base64"].includes(file.format) && typeof file.content === "string");

/** @type {(text: string) => {saved: string, files: Entry[]}} */
export function readBackup(text) {
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    if (text.slice(0, 100).includes(FORMAT)) throw new Error("that file has been cut short or damaged");
  }
  if (backup?.cells) throw new Error("that is one notebook, so upload it with the arrow above the list of files");
  if (backup?.format !== FORMAT) throw new Error("that file was not made by “Download all my work”");
  if (backup.version !== 1) throw new Error("that file was made by a later version of the course than this site has");
  if (!Array.isArray(backup.files) || !backup.files.every(isEntry) || !(Date.parse(backup.saved) > 0)) throw new Error("that file has been damaged");
  return backup;
}

/**
 * Puts one file back, and says what happened. Where the browser has other work of that name, the newer keeps the name and the older is put beside it.
 * @type {(contents: Contents, file: Entry) => Promise<string>}
 */
export async function restore(contents, file) {
  const { path } = file;
  const here = await find(contents, path);
  if (here?.type === "directory") return `restored as “${await keepBeside(contents, path, "restored", file)}”, since a folder has its name`;
  if (!here || !isOwn(here)) return write(contents, path, file).then(() => "restored");
  if (await holds(contents, path, file)) return "already here";
  if (Date.parse(here.last_modified) >= Date.parse(file.last_modified)) {
    return `restored as “${await keepBeside(contents, path, "restored", file)}”, since this browser has newer work of that name`;
  }
  const older = await keepBeside(contents, path, "before restoring", await contents.get(path, { content: true }));
  await write(contents, path, file);
  return `restored, and the older work in this browser is kept as “${older}”`;
}
