// Joins what two tabs have made of one notebook.

/** @import {Cell} from "./jupyterlite.d.ts" */

/** @typedef {Cell | undefined} Version */

const written = (/** @type {Version} */ cell) => JSON.stringify([cell?.cell_type, cell?.source]);
/** All that is stored of a cell, whatever the order of its keys. */
const whole = (/** @type {Version} */ cell) =>
  JSON.stringify(cell, (key, value) => (key === "trusted" ? undefined : value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value));

/** @type {(base: Version, mine: Version, theirs: Version) => Version[]} what becomes of one cell */
function choose(base, mine, theirs) {
  if (written(mine) === written(theirs)) return [whole(mine) === whole(base) && whole(theirs) !== whole(base) ? theirs : mine];
  if (written(theirs) === written(base)) return [mine];
  if (written(mine) === written(base)) return [theirs];
  return mine && theirs ? [mine, { ...theirs, id: Math.random().toString(36).slice(2) }] : [mine ?? theirs];
}

/**
 * Returns the cells with the changes that each side has made to a base. Where both have rewritten a cell, both are kept.
 * @type {(base: Cell[], mine: Cell[], theirs: Cell[]) => Cell[]}
 */
export function merge(base, mine, theirs) {
  const ids = (/** @type {Cell[]} */ cells) => cells.map(({ id }) => id);
  const [order, other] = (ids(mine).join() === ids(base).join() ? [theirs, mine] : [mine, theirs]).map(ids);
  other.forEach((id, at) => order.includes(id) || order.splice(order.indexOf(other[at - 1]) + 1, 0, id));
  return order.flatMap((id) => {
    const [old, here, there] = [base, mine, theirs].map((cells) => cells.find((cell) => cell.id === id));
    return choose(old, here, there).flatMap((cell) => cell ?? []);
  });
}
