// fit(slide) lays a slide out so that its text is as large as will fit. It tries each way to set
// the slide's parts in two columns, and lets the browser measure them.

/**
 * @typedef {{element: HTMLElement, body: HTMLElement, parts: HTMLElement[], steps: number, fitted?: Sizes}} Slide
 * @typedef {[text: number, figure: number]} Sizes
 * @typedef {[left: number, right: number, end: number, wrapped?: boolean]} Layout
 * @typedef {(parts: HTMLElement[]) => Generator<[Layout, number]>} Layouts
 */

const LARGEST = 30; // text sizes, in px on a slide 720px high
const AMPLE = 25; // a layout that reaches this is not traded for larger text
const SMALL = 18.2; // code falls under 16px here, which is worth an awkward layout to avoid
const SMALLEST = 6; // below this a slide scrolls
const FIGURE_AT = 19; // the text size that goes with a figure of its natural width
const LARGEST_FIGURE = 1.7;

// A layout [left, right, end, wrapped] puts parts left..right-1 in one column and right..end-1
// beside them, and may let long lines of code wrap. Each comes with what its text must gain,
// as a factor, to be worth the break in reading.
/** @type {Layouts} */
function* layouts(parts) {
  yield* splits(parts);
  if (!parts.some((part) => part.querySelector(".listing"))) return;
  for (const [split, cost] of splits(parts)) yield [[split[0], split[1], split[2], true], cost * 1.09];
}

/** @type {Layouts} */
function* splits(parts) {
  const is = (/** @type {number} */ i, /** @type {string} */ kind) => parts[i]?.classList.contains(kind);
  const n = parts.length;
  yield [[n, n, n], 1];
  if (n > 24) return;
  for (let left = 0; left < n; left++) {
    for (let right = left + 1; right < n; right++) {
      for (let end = n; end > right; end--) {
        const endsWell = end === n || (is(end - 1, "output") && !is(end, "output"));
        if (is(left, "output") || is(right - 1, "heading") || !endsWell) continue;
        const beside = parts.slice(right, end);
        const shows = beside.some((part) => part.querySelector("figure, table, [data-live]") || part.textContent.trim().includes("\n"));
        if (is(right, "output") && !shows) continue; // a line of output belongs under its code
        const natural = is(right, "output") || parts[right].querySelector("img, table, details");
        yield [[left, right, end], (natural ? 1.03 : is(right, "code") ? 1.12 : 1.25) + (is(left, "heading") ? 0.04 : 0)];
      }
    }
  }
}

/** @type {(slide: Slide, layout: Layout) => void} */
function arrange({ body, parts }, [left, right, end, wrapped = false]) {
  body.classList.toggle("wrapped", wrapped);
  const box = (/** @type {string} */ name, /** @type {HTMLElement[]} */ children) => {
    const div = Object.assign(document.createElement("div"), { className: name });
    div.append(...children);
    return div;
  };
  const columns = [box("column", parts.slice(left, right)), box("column", parts.slice(right, end))];
  body.replaceChildren(...parts.slice(0, left), ...(left < end ? [box("columns", columns)] : []), ...parts.slice(end));
}

/** @type {(slide: Slide, text: number, figure?: number) => boolean} */
function fits({ body }, text, figure = text / FIGURE_AT) {
  body.style.setProperty("--text", String(text));
  body.style.setProperty("--figure", String(figure));
  return body.scrollHeight <= body.clientHeight && body.scrollWidth <= body.clientWidth && !spills(body);
}

// Only a formula can be wider than its box without widening it.
/** @param {HTMLElement} body */
function spills(body) {
  return [...body.querySelectorAll(".part, .formula.scroll")].some((box) => box.scrollWidth > box.clientWidth + 1);
}

// largest returns about the greatest value from low to high that passes, or else low.
/** @type {(low: number, high: number, passes: (value: number) => boolean) => number} */
function largest(low, high, passes) {
  if (passes(high)) return high;
  while (high - low > 0.01 * low) {
    const middle = (low + high) / 2;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** @param {Slide} slide */
export function fit(slide) {
  const focused = document.activeElement;
  /** @type {{score: number, text: number, layout?: Layout}} */
  let best = { score: 0, text: SMALLEST };
  for (const [layout, cost] of layouts(slide.parts)) {
    const needed = Math.max(SMALLEST, best.score * cost);
    if (needed > AMPLE) continue;
    arrange(slide, layout);
    if (best.layout && !fits(slide, needed * 1.01)) continue;
    const text = largest(needed, LARGEST, (size) => fits(slide, size));
    const score = (text < SMALL ? 0.85 * text : Math.min(text, AMPLE)) / cost;
    if (score > best.score) best = { layout, text, score };
  }
  if (best.layout) arrange(slide, best.layout);
  slide.fitted = grow(slide, best.text);
  if (focused instanceof HTMLElement && slide.body.contains(focused)) focused.focus();
}

// Text and figures shrank together. One of them may still have room to grow.
/** @type {(slide: Slide, size: number) => Sizes} */
function grow(slide, size) {
  const figure = size / FIGURE_AT;
  const text = largest(size, Math.min(LARGEST, size * 1.25), (size) => fits(slide, size, figure));
  const scale = largest(figure, LARGEST_FIGURE, (scale) => fits(slide, text, scale));
  fits(slide, text, scale);
  return [text, scale];
}

// After a move, a slide keeps its layout and its sizes, so that a control stays in the reader's hand. It is smaller
// only for as long as it must be. A figure that was fitted small may go back to its natural size, if there is room.
/** @type {(slide: Slide, fitted: Sizes) => void} */
export function resize(slide, [text, figure]) {
  const passes = (/** @type {number} */ scale) => fits(slide, text, scale);
  const most = figure < 1 && passes(figure * 1.15) ? 1 : figure;
  if (!passes(largest(figure / 2, most, passes))) grow(slide, largest(SMALLEST, text, (size) => fits(slide, size)));
}
