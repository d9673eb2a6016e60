// The small pieces from which the extension's own buttons and messages are made.

import { make } from "../dom/dom.js";

/** @type {(label: string, onclick: () => unknown) => HTMLButtonElement} */
export const button = (label, onclick) => make("button", { className: "invariants-button", onclick }, label);

export const reason = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));
