// Makes elements, for pages and for JupyterLite.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A page that was opened from a file can load its neighbours only as scripts. This returns the data that one sets on its element.
 * @param {string} src
 */
export async function loadData(src) {
  const script = make("script", { src });
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  script.remove();
  return Reflect.get(script, "data");
}
