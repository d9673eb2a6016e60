// Finds the passages of a site that have all the words of a question. There are a few hundred, so it reads them all each time.

import { loadData, make } from "../dom/dom.js";

/** @typedef {{href: string, page: string, heading: string, text: string, bold: string, lesson: boolean}} Passage  See export/front.go. */

const MOST = 12;

/** Leaves out accents, and keeps each letter in its place. @param {string} text */
const plain = (text) => text.replace(/[À-ɏ]/g, (letter) => letter.normalize("NFD")[0]);

const FILLER = /^(?:an?|the|is|are|do|does|can|i|you|we|how|what|why|who|when|at|in|of|to|for|about)$/i;
const LESSON = /\blesson\s*(\d+)/i;

/** Cuts a plural to its singular, and lets American spellings find British ones. @param {string} word */
const stem = (word) => word.replace(/(?<=\p{L}{3})(?:ies|y|e?s|e)$/iu, "").replace(/(?<=..)or/gi, "ou?r").replace(/(?<=..)[iy]z/gi, ".[sz]");

/** Returns a pattern for each word that tells. It matches a longer word too. @param {string} question */
function patterns(question) {
  const words = plain(question).match(/[\p{L}\p{N}]+/gu) ?? [];
  const telling = words.filter((word) => !FILLER.test(word));
  return (telling.length > 0 ? telling : words).map((word) => new RegExp(`(?<![\\p{L}\\p{N}])${stem(word)}${/\d$/.test(word) ? "(?!\\d)" : "\\p{L}*"}`, "giu"));
}

/**
 * Returns the passages that answer a question, the best first. "Lesson 3" means that lesson's own.
 * @param {Passage[]} all
 * @param {string} question
 */
function find(all, question) {
  const number = question.match(LESSON)?.[1];
  const own = all.filter(({ href, lesson }) => lesson && parseInt(href) === Number(number));
  const words = patterns(own.length > 0 ? question.replace(LESSON, "") : question);
  if (words.length === 0) return { words, found: own };
  const scored = (own.length > 0 ? own : all).map((passage) => ({ passage, score: score(passage, words) }));
  return { words, found: scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score).map(({ passage }) => passage) };
}

/**
 * @param {Passage} passage
 * @param {RegExp[]} words
 */
function score(passage, words) {
  const scores = words.map((word) => {
    const count = (/** @type {string} */ text) => plain(text).match(word)?.length ?? 0;
    return 6 * Math.sign(count(passage.heading || passage.page)) + 5 * Math.sign(count(passage.bold)) + Math.min(count(passage.text), 4) + count(passage.page) / 10;
  });
  return scores.includes(0) || Math.max(...scores) < 1 ? 0 : scores.reduce((a, b) => a + b) * (passage.lesson ? 3 : 1) * (passage.heading ? 1 : 3);
}

/**
 * @param {Passage} passage
 * @param {RegExp[]} words
 */
function result({ href, page, heading, text }, words) {
  const [hit] = words.flatMap((word) => [...plain(text).matchAll(word)]);
  const [at, to] = hit ? [hit.index, hit.index + hit[0].length] : [0, 0];
  const before = at > 60 ? text.slice(at - 60, at).replace(/^\S*/, "…") : text.slice(0, at);
  const after = text.length > to + 110 ? text.slice(to, to + 110).replace(/\S*$/, "…") : text.slice(to);
  const link = make("a", { href }, heading ? `${page} › ${heading}` : page);
  return make("li", {}, link, make("div", {}, before, make("mark", {}, text.slice(at, to)), after));
}

/** @param {HTMLElement} box */
export function offerSearch(box) {
  const [input, list] = /** @type {[HTMLInputElement, HTMLElement]} */ ([...box.children]);
  /** @type {Promise<Passage[]> | undefined} */
  let passages;
  async function search() {
    const all = await (passages ??= loadData("assets/passages.js")).catch(() => (passages = undefined));
    if (!all || !input.value.trim()) return list.replaceChildren(all ? "" : "The search could not be loaded.");
    const { words, found } = find(all, input.value.slice(0, 200));
    const rest = found.length > MOST ? `${found.length - MOST} more passages have these words.` : "";
    list.replaceChildren(make("ol", {}, ...found.slice(0, MOST).map((passage) => result(passage, words))), found.length > 0 ? rest : "No passage has all these words.");
    box.scrollIntoView({ block: "nearest" });
  }
  input.addEventListener("input", search);
  input.addEventListener("keydown", ({ key }) => key === "Enter" && search().then(() => list.querySelector("a")?.click()));
  box.hidden = false;
}
