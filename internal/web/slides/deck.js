// Shows one slide at a time, and answers the keyboard, a clicker and a finger.

import { fit, resize } from "./deck-layout.js";

/** @import {Slide} from "./deck-layout.js" */

const HEIGHT = 720;
const FIDDLY = 0.6; // the scale below which controls are worked in a window of their own

/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
const all = (within, selector) => [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
const [keyList, closeUp] = document.querySelectorAll("dialog");
const inControls = (/** @type {Event} */ { target }) => target instanceof Element && target.closest("[data-live]");

/** @type {Slide[]} */
const slides = all(document, ".slide").map((element) => ({
  element,
  body: all(element, ".body")[0],
  parts: all(element, ".part"),
  steps: Number(element.dataset.steps),
}));

function refit(width = Math.min(1400, Math.max(900, (HEIGHT * innerWidth) / innerHeight))) {
  const { style } = document.documentElement;
  style.setProperty("--width", `${Math.floor(width)}px`);
  const zoom = Math.min(innerWidth / width, innerHeight / HEIGHT);
  style.setProperty("--zoom", String(zoom));
  document.body.classList.toggle("fiddly", zoom < FIDDLY);
  for (const slide of slides) slide.fitted = undefined;
  show(at, step);
}

/** @param {Slide} slide */
function changed(slide) {
  slide.fitted = undefined;
  show(at, step);
}

// Moving through the deck

let at = 0;
let step = 0;
let typed = "";
let preparing = 0;

// prepare lays out a slide ahead of time, so that the clicker gets an answer at once.
/** @param {Slide | undefined} slide */
function prepare(slide) {
  if (!slide || slide.fitted) return;
  slide.element.classList.add("current");
  fit(slide);
  slide.element.classList.remove("current");
}

/** @param {number} index */
function show(index, newStep = 0) {
  at = Math.max(0, Math.min(index, slides.length - 1));
  const slide = slides[at];
  step = Math.min(newStep, slide.steps);
  for (const other of slides) other.element.classList.toggle("current", other === slide);
  for (const part of slide.parts) part.classList.toggle("waiting", Number(part.dataset.step) > step);
  if (!slide.fitted) fit(slide);
  clearTimeout(preparing);
  preparing = setTimeout(prepare, 200, slides[at + 1]);
  document.body.classList.toggle("at-end", at === slides.length - 1);
  const section = slides.slice(0, at + 1).map(({ body }) => body.querySelector("h2")).findLast(Boolean);
  all(document, "#Section")[0].textContent = section ? ` · ${section.textContent}` : "";
  all(document, "#Count")[0].textContent = `${at + 1} / ${slides.length}`;
}

// go also records the place in the address, as #7, or #7.2 at the second fragment.
/** @type {(index: number, newStep?: number) => void} */
function go(index, newStep) {
  show(index, newStep);
  history.replaceState(null, "", `#${at + 1}${step ? `.${step}` : ""}`);
}

function forward() {
  if (step < slides[at].steps) go(at, step + 1);
  else if (at < slides.length - 1) go(at + 1);
}

function back() {
  if (step > 0) go(at, step - 1);
  else if (at > 0) go(at - 1, Infinity);
}

// The address may also name a heading, as a link from another lesson does.
function follow() {
  const place = /^#(\d+)(?:\.(\d+))?$/.exec(location.hash);
  const target = [...document.querySelectorAll("main [id]")].find(({ id }) => `#${encodeURIComponent(id)}` === location.hash);
  if (place) show(Number(place[1]) - 1, Number(place[2] ?? 0));
  else show(slides.findIndex((slide) => slide.element.contains(target ?? null)), Number(target?.closest(".part")?.getAttribute("data-step") ?? 0));
}

// One fold is open at a time, which leaves it the most room.
function openNextFold() {
  const folds = /** @type {HTMLDetailsElement[]} */ (all(slides[at].body, ".part:not(.waiting) details"));
  const next = folds[folds.findLastIndex((fold) => fold.open) + 1];
  for (const fold of folds) fold.open = fold.contains(next ?? null);
}

const toggle = (/** @type {string} */ name) => () => document.body.classList.toggle(name);
const help = () => keyList.showModal();
/** @type {Record<string, () => unknown>} */
const keys = {
  ArrowRight: forward, ArrowDown: forward, PageDown: forward, " ": forward,
  ArrowLeft: back, ArrowUp: back, PageUp: back, Backspace: back,
  Home: () => go(0),
  End: () => go(slides.length - 1),
  Enter: () => (typed ? go(Number(typed) - 1) : forward()),
  s: openNextFold,
  n: toggle("show-notes"),
  b: toggle("black"),
  ".": toggle("black"),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  "?": help,
};

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || keyList.open || closeUp.open || !(event.target instanceof HTMLElement)) return;
  // A control keeps its keys until Escape, but for the two that a clicker sends.
  if (inControls(event) && !["PageDown", "PageUp"].includes(event.key)) return event.key === "Escape" && event.target.blur();
  // Someone who reached a control with Tab is pressing that control.
  const pressing = [" ", "Enter"].includes(event.key) && !typed && event.target.matches("a, button, summary");
  const action = event.key === " " && event.shiftKey ? back : (keys[event.key] ?? keys[event.key.toLowerCase()]);
  if (action && !pressing) {
    event.preventDefault();
    action();
  }
  typed = /^\d$/.test(event.key) ? typed + event.key : "";
});
// After a click with the mouse, Space must still go forward.
addEventListener("click", (event) => event.detail > 0 && /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("button, summary"))?.blur());

/** @type {Touch | null} */
let touched = null;
addEventListener("touchstart", (event) => (touched = event.touches.length === 1 && !inControls(event) && !closeUp.open ? event.touches[0] : null));
addEventListener("touchend", ({ changedTouches: [touch] }) => {
  const across = touched && (visualViewport?.scale ?? 1) <= 1 ? touch.clientX - touched.clientX : 0;
  if (Math.abs(across) > 60) (across < 0 ? forward : back)();
});

all(document, "#Back")[0].onclick = back;
all(document, "#Forward")[0].onclick = forward;
all(document, "#Help")[0].onclick = help;
for (const slide of slides) {
  // Unlike the toggle event, an observer hears of a fold before the screen is drawn.
  new MutationObserver(() => changed(slide)).observe(slide.body, { subtree: true, attributeFilter: ["open"] });
  for (const image of slide.element.querySelectorAll("img")) {
    const width = Number(image.getAttribute("width"));
    if (width) image.style.setProperty("--natural", String(Math.min(width, 900)));
    else image.removeAttribute("width");
    if (!width || !image.hasAttribute("height")) image.addEventListener("load", () => changed(slide));
  }
  for (const live of all(slide.body, "[data-live]")) enliven(slide, live);
}

/** @type {(slide: Slide, live: HTMLElement) => void} */
function enliven(slide, live) {
  const home = /** @type {HTMLElement} */ (live.parentElement);
  let started = false;
  live.addEventListener("redrawn", () => {
    if (closeUp.contains(live)) return;
    if (started && slide.fitted && slide === slides[at]) resize(slide, slide.fitted);
    else changed(slide);
    started = true;
  });
  const open = Object.assign(document.createElement("button"), { className: "close-up", textContent: "Tap to play" });
  open.addEventListener("click", () => {
    closeUp.append(live);
    closeUp.showModal();
    closeUp.onclose = () => (home.prepend(live), changed(slide));
  });
  home.append(open);
}

addEventListener("hashchange", follow);
addEventListener("resize", () => refit());
addEventListener("beforeprint", () => {
  const [index, newStep] = [at, step];
  refit(1280);
  slides.forEach((_, i) => show(i));
  show(index, newStep);
});
addEventListener("afterprint", () => refit());

document.body.classList.add("live");
follow();
refit();
