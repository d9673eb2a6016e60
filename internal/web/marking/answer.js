// One student's answer on a marking page, with its boxes for a mark and a comment.

import { plain } from "./entries.js";

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

export class Answer {
  /** @type {"wrong" | "unsaved" | "saved" | "taken"} how far what is in its boxes has got */
  state = "taken";

  /**
   * @param {HTMLElement} section
   * @param {import("./entries.js").Entries} entries
   * @param {number} points
   */
  constructor(section, entries, points) {
    this.section = section;
    this.entries = entries;
    this.points = points;
    this.student = section.dataset.student ?? "";
    this.digest = section.dataset.answer ?? "";
    this.taken = Number(section.dataset.taken);
    this.mark = find(section, ".boxes input", HTMLInputElement);
    this.comment = find(section, ".boxes textarea", HTMLTextAreaElement);
    this.note = find(section, ".state", HTMLElement);
    this.doubt = section.querySelector(".doubt");
    this.load();
  }

  /** The entry that grade has yet to take up, if there is one. */
  get pending() {
    const entry = this.entries.get(this.student);
    return entry && entry.time > this.taken ? entry : undefined;
  }

  /** The mark that the boxes give. An empty one leaves any automatic mark, which is its placeholder. */
  get given() {
    return plain(this.mark.value) || this.mark.placeholder;
  }

  get isWaiting() {
    return this.given === "" || this.state === "wrong";
  }

  /** Fills the boxes. A mark for another version of the answer stays out of them. */
  load() {
    const entry = this.pending;
    this.mark.value = entry?.answer === this.digest ? entry.mark : this.mark.defaultValue;
    this.comment.value = entry?.comment ?? this.comment.defaultValue;
    this.show();
  }

  /**
   * Keeps what is in the boxes, as later than all before it even if the clock is behind.
   * @param {HTMLElement} box that was typed in
   */
  keep(box) {
    const time = Math.max(Date.now(), (this.pending?.time ?? this.taken) + 1);
    const { marked = 0, by = Math.random().toString(36).slice(2) } = this.entries.get(this.student) ?? {};
    const typed = { mark: this.mark.value, comment: this.comment.value, marked: box === this.mark ? time : marked };
    this.entries.set(this.student, { ...typed, answer: this.digest, points: this.points, time, by });
    this.show();
  }

  show() {
    const [entry, written] = [this.pending, this.mark.defaultValue];
    const isWrong = !/^(\d+\.?\d*|\.\d+)?$/.test(this.given) || Number(this.given) > this.points;
    this.state = isWrong ? "wrong" : !entry ? "taken" : entry.saved ? "saved" : "unsaved";
    let text = {
      wrong: `A mark is a number from 0 to ${this.points}.`,
      unsaved: "Not saved yet.",
      saved: "Saved, and not yet taken up by grade.",
      taken: written ? "This mark is in marks.csv." : "",
    }[this.state];
    const isStale = !!entry?.mark && entry.answer !== this.digest;
    if (isStale) text = `This answer has changed since you typed ${entry.mark} for it.`;
    else if (entry && written && Number(written) !== Number(this.given || NaN)) text += ` marks.csv has ${written}.`;
    this.note.textContent = text;
    this.note.dataset.state = isStale ? "wrong" : this.state;
    this.mark.ariaInvalid = String(isWrong);
    this.doubt?.classList.toggle("flag", this.isWaiting);
    this.section.className = `answer ${this.isWaiting ? "waiting" : Number(this.given) < this.points ? "short" : "full"}`;
  }

  /** Brings the start of the answer into view, ready for its mark to be typed. */
  visit() {
    this.section.hidden = false;
    this.mark.focus({ preventScroll: true });
    this.mark.select();
    this.section.scrollIntoView();
  }
}
