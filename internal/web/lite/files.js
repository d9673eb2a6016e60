// The student's files, as JupyterLite stores them: reading them all, and adding to them without loss.

/** @import {Contents, File, Notebook} from "./jupyterlite.d.ts" */

/** Says whether a file is in the browser's storage. The export dates those of the site in the year 2000. */
export const isOwn = (/** @type {File} */ file) => !file.last_modified.startsWith("2000-");

/**
 * Joins the texts that a notebook's file holds line by line, as a Jupyter server does, and gives each cell an id of its own.
 * @param {Notebook} notebook
 */
function tidy(notebook) {
  const joined = (/** @type {unknown} */ value) => (Array.isArray(value) ? value.join("") : value);
  notebook.nbformat_minor = Math.max(notebook.nbformat_minor, 5);
  const taken = new Set();
  notebook.cells.forEach((cell, at) => {
    while (!cell.id || taken.has(cell.id)) cell.id = `${cell.id || "cell"}-${at}`;
    taken.add(cell.id);
    cell.source = String(joined(cell.source ?? ""));
    for (const { data = {} } of cell.outputs ?? []) {
      for (const type of Object.keys(data)) if (!type.endsWith("json")) data[type] = joined(data[type]);
    }
  });
}

/** @param {Contents} contents  Its notebooks then come as JupyterLab expects them. */
export function tidyNotebooks(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (path, options) => {
    const file = await get(path, options);
    if (file.type === "notebook" && file.content?.nbformat === 4 && Array.isArray(file.content.cells)) tidy(file.content);
    return file;
  };
}

/** @type {(contents: Contents, path: string) => Promise<File | undefined>} */
export async function find(contents, path) {
  const [folder, name] = [path.split("/").slice(0, -1).join("/"), path.split("/").at(-1)];
  if (folder && (await find(contents, folder))?.type !== "directory") return undefined;
  // A listing tells a missing file from one that cannot be read, which must not be written over.
  return (await contents.get(folder, { content: true })).content.find((/** @type {File} */ file) => file.name === name);
}

/** @type {(contents: Contents, folder?: string) => Promise<File[]>} with their content */
export async function ownFiles(contents, folder = "") {
  const all = [];
  for (const file of (await contents.get(folder, { content: true })).content) {
    if (file.type === "directory") all.push(...(await ownFiles(contents, file.path)));
    else if (isOwn(file)) all.push(await contents.get(file.path, { content: true }));
  }
  return all;
}

/** @type {(contents: Contents, path: string, file: Partial<File>) => Promise<boolean>} */
export const holds = async (contents, path, { content }) =>
  JSON.stringify((await contents.get(path, { content: true })).content) === JSON.stringify(content);

/** @type {(contents: Contents, path: string, file: Partial<File>) => Promise<void>} It makes the folders too. */
export async function write(contents, path, { type, format, content }) {
  const folder = path.split("/").slice(0, -1).join("/");
  if (folder && !(await find(contents, folder))) await write(contents, folder, { type: "directory", format: "json" });
  await contents.save(path, { type, format, content });
}

/**
 * Keeps a file beside a path, under a name that no other has, and returns that name.
 * @type {(contents: Contents, path: string, label: string, file: Partial<File>) => Promise<string>}
 */
export async function keepBeside(contents, path, label, file) {
  for (let count = 1; ; count++) {
    const beside = path.replace(/(\.[^./]*)?$/, (ending) => ` (${label}${count > 1 ? ` ${count}` : ""})${ending}`);
    if (!(await find(contents, beside))) await write(contents, beside, file);
    else if (!(await holds(contents, beside, file))) continue;
    return beside.slice(beside.lastIndexOf("/") + 1);
  }
}
