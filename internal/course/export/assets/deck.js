// Shows one slide at a time, and answers the keyboard, a clicker and a finger.
"use strict";

const HEIGHT = 720;

const slides = [...document.querySelectorAll(".slide")].map((element) => ({
  element,
  body: element.querySelector(".body"),
  parts: [...element.querySelectorAll(".part")],
  steps: Number(element.dataset.steps),
  fitted: false,
}));

function refit(width = Math.min(1400, Math.max(900, (HEIGHT * innerWidth) / innerHeight))) {
  const { style } = document.documentElement;
  style.setProperty("--width", `${Math.floor(width)}px`);
  style.setProperty("--zoom", Math.min(innerWidth / width, innerHeight / HEIGHT));
  for (const slide of slides) slide.fitted = false;
  show(at, step);
}

function changed(slide) {
  slide.fitted = false;
  show(at, step);
}

// Moving through the deck

let at = 0;
let step = 0;
let typed = "";
let preparing;

// prepare lays out a slide ahead of time, so that the clicker gets an answer at once.
function prepare(slide) {
  if (!slide || slide.fitted) return;
  slide.element.classList.add("current");
  fit(slide);
  slide.element.classList.remove("current");
}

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
  const section = slides.slice(0, at + 1).findLast(({ body }) => body.querySelector("h2"));
  document.getElementById("Section").textContent = section ? ` · ${section.body.querySelector("h2").textContent}` : "";
  document.getElementById("Count").value = `${at + 1} / ${slides.length}`;
}

// go also records the place in the address, as #7, or #7.2 at the second fragment.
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
  if (place) show(place[1] - 1, Number(place[2] ?? 0));
  else show(slides.findIndex((slide) => slide.element.contains(target ?? null)), Number(target?.closest(".part")?.dataset.step ?? 0));
}

// One fold is open at a time, which leaves it the most room.
function openNextFold() {
  const folds = [...slides[at].body.querySelectorAll(".part:not(.waiting) details")];
  const next = folds[folds.findLastIndex((fold) => fold.open) + 1];
  for (const fold of folds) fold.open = fold.contains(next ?? null);
}

const toggle = (name) => () => document.body.classList.toggle(name);
const help = () => document.querySelector("dialog").showModal();
const keys = {
  ArrowRight: forward, ArrowDown: forward, PageDown: forward, " ": forward,
  ArrowLeft: back, ArrowUp: back, PageUp: back, Backspace: back,
  Home: () => go(0),
  End: () => go(slides.length - 1),
  Enter: () => (typed ? go(typed - 1) : forward()),
  s: openNextFold,
  n: toggle("show-notes"),
  b: toggle("black"),
  ".": toggle("black"),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  "?": help,
};

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog").open) return;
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
addEventListener("click", (event) => event.detail > 0 && event.target.closest("button, summary")?.blur());

let touched;
addEventListener("touchstart", (event) => (touched = event.touches.length === 1 ? event.touches[0] : null));
addEventListener("touchend", ({ changedTouches: [touch] }) => {
  const across = touched && visualViewport.scale <= 1 ? touch.clientX - touched.clientX : 0;
  if (Math.abs(across) > 60) (across < 0 ? forward : back)();
});

document.getElementById("Back").onclick = back;
document.getElementById("Forward").onclick = forward;
document.getElementById("Help").onclick = help;
for (const slide of slides) {
  // Unlike the toggle event, an observer hears of a fold before the screen is drawn.
  new MutationObserver(() => changed(slide)).observe(slide.body, { subtree: true, attributeFilter: ["open"] });
  for (const image of slide.element.querySelectorAll("img")) {
    const width = Number(image.getAttribute("width"));
    if (width) image.style.setProperty("--natural", Math.min(width, 900));
    else image.removeAttribute("width");
    if (!width || !image.hasAttribute("height")) image.addEventListener("load", () => changed(slide));
  }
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
document.fonts.load('1em "Course Math"').finally(() => refit());
