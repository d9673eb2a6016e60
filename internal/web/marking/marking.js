// The page on which a teacher marks everyone's answer to one question, by keyboard.

import { Answer, find } from "./answer.js";
import { Entries } from "./entries.js";
import { addTools } from "./photos.js";

const { sheet = "", question = "", points } = document.body.dataset;
const entries = new Entries(sheet, question);
const answers = [...document.querySelectorAll("section")].filter((section) => section.dataset.student).map((section) => new Answer(section, entries, Number(points)));
const bar = find(document, ".bar", HTMLElement);
const status = find(bar, "[role=status]", HTMLElement);
const next = find(bar, ".next", HTMLButtonElement);
const saveButton = find(bar, ".save", HTMLButtonElement);
const filter = find(bar, ".filter", HTMLInputElement);
let current = -1;

/** @param {Answer["state"]} state */
const count = (state) => answers.filter((answer) => answer.state === state).length;

function report() {
  const waiting = answers.filter((answer) => answer.isWaiting).length;
  const parts = [
    `${answers.length - waiting} of ${answers.length} marked.`,
    count("wrong") && `${count("wrong")} to correct.`,
    count("unsaved") && `${count("unsaved")} not saved yet.`,
    count("saved") && `${count("saved")} saved: put the file in the marks folder, run grade again, and reload.`,
    entries.forgetful && "This browser will not keep your marks, so save before you leave.",
  ];
  status.textContent = parts.filter(Boolean).join(" ");
}

function save() {
  entries.save(answers.filter((answer) => answer.state !== "wrong").map((answer) => answer.student));
  for (const answer of answers) answer.show();
  report();
}

/**
 * Enter leaves an answer, unless its mark must be corrected first. After the last comes Save.
 * @param {KeyboardEvent} event
 * @param {number} at
 */
function onKey(event, at) {
  if (event.key !== "Enter" || event.isComposing || (event.shiftKey && event.target === answers[at].comment)) return;
  event.preventDefault();
  const onward = event.shiftKey ? answers.slice(0, at).reverse() : answers.slice(at + 1);
  const to = onward.find((answer) => !answer.section.hidden);
  if (answers[at].state === "wrong") answers[at].mark.select();
  else if (to) to.visit();
  else if (!event.shiftKey) saveButton.focus({ preventScroll: true });
}

answers.forEach((answer, at) => {
  for (const box of /** @type {HTMLElement[]} */ ([answer.mark, answer.comment])) {
    box.addEventListener("focus", () => (current = at));
    box.addEventListener("keydown", (event) => onKey(event, at));
    box.addEventListener("input", () => {
      answer.keep(box);
      report();
    });
  }
});
next.addEventListener("click", () => [...answers.slice(current + 1), ...answers].find((answer) => answer.isWaiting)?.visit());
saveButton.addEventListener("click", save);
filter.addEventListener("change", () => {
  for (const answer of answers) answer.section.hidden = filter.checked && !answer.isWaiting;
});
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s") return;
  event.preventDefault();
  if (!event.repeat) save();
});
addEventListener("storage", (event) => {
  answers.find((answer) => entries.key(answer.student) === event.key)?.load();
  report();
});
addEventListener("beforeunload", (event) => {
  if (entries.forgetful && count("unsaved") + count("wrong")) event.preventDefault();
});
new ResizeObserver(() => document.documentElement.style.setProperty("--bar", `${bar.offsetHeight + 8}px`)).observe(bar);

for (const image of document.images) if (image.className === "picture") addTools(image);
report();
next.focus({ preventScroll: true });
