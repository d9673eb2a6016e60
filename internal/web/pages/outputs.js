// Draws what a live cell of an exported page shows, as the export drew what was stored.

import board from "../board/board.js";
import { make } from "../dom/dom.js";

/**
 * @import {Action, State} from "../board/board.js"
 * @typedef {{data: Record<string, string>, metadata: Record<string, {width?: number}> | null}} Output
 * @typedef {{id: string, min: number, max: number, state: State}} Control
 * @typedef {{node: HTMLElement, draw: (control: Control, settled: boolean) => void}} Widget
 * @typedef {{do: "set", value: string} | {do: "act", action: Action}} Move
 */

const NUMBER = /\d+(?:\.\d+)?/g;

/**
 * A page cannot typeset TeX. But where a formula differs from a stored one only in its numbers,
 * the browser can draw that one's MathML with the new numbers.
 * @param {string} tex
 * @param {{tex: string, node: Element}[]} stored
 */
function formula(tex, stored) {
  const same = stored.find((old) => old.tex === tex);
  if (same) return same.node.cloneNode(true);
  const like = stored.find((old) => old.tex.replace(NUMBER, "0") === tex.replace(NUMBER, "0"));
  const copy = /** @type {Element | undefined} */ (like?.node.cloneNode(true));
  copy?.querySelector("mjx-container")?.replaceWith(copy.querySelector("math") ?? "");
  const places = [...(copy?.querySelectorAll("mn") ?? [])];
  if (!copy || String(places.map((place) => place.textContent)) !== String(like?.tex.match(NUMBER) ?? [])) return make("code", {}, tex);
  tex.match(NUMBER)?.forEach((number, i) => (places[i].textContent = number));
  return copy;
}

/**
 * @param {Output} output
 * @param {{tex: string, node: Element}[]} formulas
 * @returns {HTMLElement | undefined}
 */
export function drawOutput({ data, metadata }, formulas) {
  const text = data["text/plain"] ?? "";
  const mime = ["image/gif", "image/png"].find((mime) => data[mime]);
  if (mime) {
    const image = make("img", { src: `data:${mime};base64,${data[mime]}`, alt: text, decoding: "sync" });
    // The size is in the file's head, and keeps the page from jumping while it is decoded.
    const head = new DataView(Uint8Array.from(atob(data[mime].slice(0, 32)), (c) => c.charCodeAt(0)).buffer);
    const [across, down] = mime === "image/png" ? [head.getUint32(16), head.getUint32(20)] : [head.getUint16(6, true), head.getUint16(8, true)];
    image.width = metadata?.[mime]?.width ?? across;
    image.height = (image.width * down) / across;
    image.style.setProperty("--natural", String(Math.min(image.width, 900)));
    return make("figure", {}, image);
  }
  if (data["text/html"]) {
    // It is package show's own, which has escaped the cell's text.
    const rich = make("div", { className: "rich", innerHTML: data["text/html"] });
    for (const styled of rich.querySelectorAll("[style]")) {
      styled.setAttribute("style", String(styled.getAttribute("style")).replace(/([\d.]+)px/g, (_, px) => `${px / 16}em`));
    }
    for (const table of rich.querySelectorAll("table")) {
      const box = make("div", { className: "scroll", tabIndex: 0 });
      table.replaceWith(box);
      box.append(table);
    }
    return rich;
  }
  if (data["text/markdown"]) return make("div", { className: "rich" }, formula(text, formulas));
  return text ? make("pre", { className: data["application/vnd.jupyter.stderr"] ? "stderr" : "stdout", tabIndex: 0 }, text.trimEnd()) : undefined;
}

/**
 * @param {Control} first
 * @param {(move: Move) => void} send
 * @returns {Widget}
 */
export function makeWidget(first, send) {
  const { kind, label } = first.state;
  if (kind === "board" || kind === "guess") {
    let [state, redraw] = [first.state, () => {}];
    const node = make("div", {});
    board.render({ el: node, model: { get: () => state, on: (_, listener) => (redraw = listener), send: (action) => send({ do: "act", action }) } });
    return { node, draw: (control) => ((state = control.state), redraw()) };
  }
  const slides = kind === "slider" || kind === "float";
  const input = document.createElement(kind === "choice" ? "select" : "input");
  if (kind !== "choice") Object.assign(input, { type: slides ? "range" : "text", spellcheck: false, autocapitalize: "off" });
  const shown = make("span", { className: "value", ariaHidden: "true" });
  let latest = first.state.value;
  input.addEventListener(slides ? "input" : "change", () => send({ do: "set", value: (shown.textContent = latest = input.value) }));
  return {
    node: make("div", { className: `control ${slides ? "slider" : kind}` }, make("label", {}, make("span", {}, label), input), shown),
    // An answer to an earlier move must not take the control out of the reader's hand.
    draw({ min, max, state: { moves, value } }, settled) {
      if (!settled || (kind === "text" && input.value && input.value !== latest)) return;
      if (kind === "slider") Object.assign(input, { min, max });
      if (kind === "float") Object.assign(input, { min: moves[0], max: moves[1], step: moves[2] });
      if (input instanceof HTMLSelectElement && String([...input.options].map((option) => option.value)) !== String(moves)) {
        input.replaceChildren(...moves.map((option) => new Option(option, option)));
      }
      shown.textContent = latest = input.value = value;
    },
  };
}
