// The small pieces from which the extension's own buttons and messages are made.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(label: string, onclick: () => unknown) => HTMLButtonElement} */
export const button = (label, onclick) => element("button", { className: "invariants-button", onclick }, label);

export const reason = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));
