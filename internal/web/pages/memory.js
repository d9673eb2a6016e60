// Keeps a page's games and other choices through a reload. They last as long as the tab, so that
// neither a class nor the next reader at a shared computer is shown somebody's rehearsal.

/** @typedef {{version: number, controls: object[]}} Saved  See controls.Saved. */

const keyOf = (/** @type {string} */ cell) => `invariants_values ${location.pathname} ${cell}`;

/** @type {(cell: string) => Saved | undefined} */
export function recall(cell) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(cell)) ?? "");
  } catch {
    return undefined; // there is nothing, or the browser allows no storage
  }
}

/** @type {(cell: string, saved: Saved) => void} */
export function remember(cell, saved) {
  try {
    if (saved.controls.length > 0) sessionStorage.setItem(keyOf(cell), JSON.stringify(saved));
    else sessionStorage.removeItem(keyOf(cell));
  } catch {
    // The game can still be played.
  }
}
