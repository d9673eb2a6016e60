// Draws a board or a guess. It knows no puzzle: a board is a picture, and a button for each legal move.

/**
 * @typedef {object} State  See web.go.
 * @property {"board" | "guess"} kind
 * @property {string} label
 * @property {string} value
 * @property {string} start
 * @property {string[]} moves
 * @property {number[]} targets
 * @property {string} picture
 * @property {number} width
 * @property {string} description
 * @property {boolean} canUndo
 * @property {boolean} hasExample
 *
 * @typedef {{do: "move" | "undo" | "restart" | "example", move?: string, start?: string}} Action
 * @typedef {(root: HTMLElement, send: (action: Action) => void) => (state: State) => void} Drawer
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {string} [part]
 */
function add(parent, tag, part) {
  const child = parent.appendChild(document.createElement(tag));
  if (part) child.className = `invariants-${part}`;
  return child;
}

/**
 * A button that cannot be used stays focusable, so that Undo keeps the focus at the start of a game.
 * @param {HTMLElement} parent
 * @param {string} text
 * @param {() => void} press
 */
function addButton(parent, text, press) {
  const button = Object.assign(add(parent, "button"), { type: "button", textContent: text });
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && press());
  return button;
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Focuses the button nearest to a point. With a heading, it must lie that way.
 * @param {Iterable<HTMLElement>} buttons
 * @param {{x: number, y: number}} from
 * @param {number[]} [heading]
 */
function focusNearest(buttons, from, heading) {
  const [right, down] = heading ?? [0, 0];
  const ranked = [...buttons].map((button) => {
    const { x, y } = centre(button);
    const [dx, dy] = [x - from.x, y - from.y];
    const ahead = !heading || dx * right + dy * down > 1;
    return { button, cost: ahead ? Math.hypot(dx, dy) + 3 * Math.abs(dx * down - dy * right) : Infinity };
  });
  const [best] = ranked.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost);
  best?.button.focus({ preventScroll: !heading });
}

/** @type {Record<string, number[]>} */
const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const FINGER = 24; // pixels, as in WCAG 2.2

/** @type {Drawer} */
function board(root, send) {
  const table = add(root, "div", "table");
  table.setAttribute("role", "group");
  table.setAttribute("aria-roledescription", "board");
  const sheet = add(table, "div", "sheet");
  const picture = add(sheet, "img");
  const spare = add(table, "div", "row");
  const more = Object.assign(add(root, "div", "more"), { textContent: "Scroll sideways to see the whole board.", hidden: true });
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => (more.hidden = table.scrollWidth <= table.clientWidth + 1)));
  for (const box of [table, sheet]) sizes.observe(box);
  const tools = add(root, "div", "row");
  const undo = addButton(tools, "Undo", () => send({ do: "undo" }));
  const restart = addButton(tools, "Start again", () => send({ do: "restart" }));
  const example = addButton(tools, "Show the example", () => send({ do: "example" }));
  const over = Object.assign(add(tools, "span", "over"), { textContent: "Play is over." });
  const news = add(root, "div", "news");
  news.setAttribute("role", "status");
  /** @type {Map<string, HTMLButtonElement>} */
  let buttons = new Map();
  let least = Infinity; // side of a target so far

  return (state) => {
    const focused = [...buttons.values()].find((button) => button === document.activeElement);
    const place = focused && centre(focused);
    table.setAttribute("aria-label", state.label);
    // On a narrow screen the picture shrinks only while a finger can hit each target, and then it scrolls.
    const sides = state.targets.filter((side, i) => i % 4 > 1 && side > 0).map((side) => side / 2);
    least = Math.min(least, ...sides);
    sheet.style.setProperty("--natural", String(state.width));
    sheet.style.setProperty("--tappable", `${Math.ceil(state.width * Math.min(FINGER / least, 3))}px`);
    over.hidden = state.moves.length > 0;
    if (picture.alt) news.textContent = over.hidden ? state.description : `${over.textContent} ${state.description}`;
    Object.assign(picture, { src: `data:image/png;base64,${state.picture}`, alt: state.description });
    // Its size is in its head, and lets the page be laid out before it is decoded.
    const head = new DataView(Uint8Array.from(atob(state.picture.slice(0, 32)), (c) => c.charCodeAt(0)).buffer);
    const size = [head.getUint32(16), head.getUint32(20)];
    picture.style.aspectRatio = size.join(" / ");

    const old = buttons;
    buttons = new Map(state.moves.map((move) => [move, old.get(move) ?? addButton(spare, "", () => send({ do: "move", move }))]));
    for (const [move, button] of old) if (!buttons.has(move)) button.remove();
    /** @type {Map<HTMLElement, Element>} */
    const last = new Map();
    [...buttons].forEach(([move, button], i) => {
      // As shares of the picture's width and height, they follow it whatever a page does to its shape.
      const [left, top, width, height] = state.targets.slice(4 * i, 4 * i + 4).map((pixels, k) => (100 * pixels) / size[k % 2]);
      const home = width > 0 ? sheet : spare;
      button.style.cssText = width > 0 ? `left:${left}%;top:${top}%;width:${width}%;height:${height}%` : "";
      button.textContent = width > 0 ? "" : move;
      button.title = width > 0 ? move : "";
      button.setAttribute("aria-label", move);
      // Moving a button that is in its place would lose a click that has begun.
      const next = last.get(home)?.nextSibling ?? (last.has(home) ? null : home === sheet ? picture.nextSibling : home.firstChild);
      if (next !== button) home.insertBefore(button, next);
      last.set(home, button);
    });

    undo.setAttribute("aria-disabled", String(!state.canUndo));
    restart.setAttribute("aria-disabled", String(!state.value));
    example.hidden = !state.hasExample;
    if (place && document.activeElement !== focused) focusNearest(buttons.size ? buttons.values() : [undo], place);
  };
}

/** @type {Drawer} */
function guess(root, send) {
  root.setAttribute("role", "group");
  root.classList.add("invariants-guess");
  const question = add(root, "p");
  const row = add(root, "div", "row");
  const news = add(root, "div", "news");
  news.setAttribute("role", "status");

  return (state) => {
    const focused = root.contains(document.activeElement);
    root.setAttribute("aria-label", state.label);
    question.textContent = state.value ? state.label : `Guess first: ${state.label}`;
    news.textContent = state.value && `You guessed: ${state.value}. The answer follows.`;
    row.replaceChildren();
    const buttons = state.moves.map((move) => {
      const button = addButton(row, move, () => send({ do: "move", move }));
      button.setAttribute("aria-pressed", String(move === state.value));
      button.setAttribute("aria-disabled", String(state.value !== ""));
      return button;
    });
    if (state.value) addButton(row, "Hide the answer", () => send({ do: "restart" }));
    if (focused) buttons[Math.max(0, state.moves.indexOf(state.value))].focus({ preventScroll: true });
  };
}

/**
 * Gives the keys back to the cell or the page around an element.
 * @param {HTMLElement} element
 */
function leave(element) {
  element.blur();
  /** @type {HTMLElement | null | undefined} */ (element.parentElement?.closest("[tabindex]"))?.focus({ preventScroll: true });
}

/** The controls that send what is typed in them when they are left. */
const BOXES = ".control.text input, .invariants-control :is(input, [contenteditable])";

export default {
  /**
   * @param {object} host
   * @param {{get(key: "board"): State, on(event: string, listener: () => void): void, send(action: Action): void}} host.model
   * @param {HTMLElement} host.el
   */
  render({ model, el }) {
    const root = add(el, "div", "board");
    const draw = { board, guess }[model.get("board").kind](root, (action) => {
      // What has been typed goes first. If it starts another game, the click is not a move in that.
      const [{ start }, focused] = [model.get("board"), document.activeElement];
      if (focused instanceof HTMLElement && focused.matches(BOXES)) leave(focused);
      model.send({ ...action, start });
    });
    // The mouse leaves the keys where they were. Once Tab has come here, plain keys are the
    // board's until Escape: around it, they would edit the notebook or turn the slide. A clicker's two are not.
    root.addEventListener("mousedown", (event) => event.target instanceof HTMLButtonElement && event.preventDefault());
    root.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || event.key.startsWith("Page") || !(event.target instanceof HTMLElement)) return;
      event.stopPropagation();
      if (event.key === "Escape") leave(event.target);
      if (event.key in HEADINGS) {
        event.preventDefault();
        focusNearest(root.querySelectorAll(/** @type {"button"} */ ("button:not([hidden])")), centre(event.target), HEADINGS[event.key]);
      }
    });
    model.on("change:board", () => draw(model.get("board")));
    draw(model.get("board"));
  },
};
