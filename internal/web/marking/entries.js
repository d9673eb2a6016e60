// What a teacher has typed on a marking page. The browser keeps it, and `invariants grade` reads it from a saved file.

/**
 * @typedef {object} Entry
 * @property {string} mark as it was typed
 * @property {string} comment
 * @property {string} answer the digest of the answer that it is for
 * @property {number} time in milliseconds; of two entries, grade takes the later
 * @property {number} marked the time at which the mark was last typed, or 0, since a comment must not bring back an old mark
 * @property {number} points that the question was out of
 * @property {string} by stands for this browser, so that grade can tell two markers from one who has thought again
 * @property {boolean} [saved]
 */

export class Entries {
  /** Whether the browser has refused to keep something. */
  forgetful = false;
  /** @type {Map<string, Entry>} those that it refused */
  #unkept = new Map();

  /**
   * @param {string} sheet
   * @param {string} question
   */
  constructor(sheet, question) {
    this.sheet = sheet;
    this.question = question;
  }

  /**
   * Some browsers have one store for all files, so a key names the folder too. Each student has their own, so two tabs lose nothing.
   * @param {string} student
   */
  key(student) {
    return JSON.stringify(["invariants-marks", new URL(".", location.href).pathname, this.sheet, this.question, student]);
  }

  /**
   * @param {string} student
   * @returns {Entry | undefined}
   */
  get(student) {
    try {
      return this.#unkept.get(student) ?? JSON.parse(localStorage.getItem(this.key(student)) ?? "null") ?? undefined;
    } catch {
      this.forgetful = true;
      return undefined;
    }
  }

  /**
   * @param {string} student
   * @param {Entry} entry
   */
  set(student, entry) {
    try {
      localStorage.setItem(this.key(student), JSON.stringify(entry));
      this.#unkept.delete(student);
    } catch {
      this.forgetful = true;
      this.#unkept.set(student, entry);
    }
  }

  /**
   * Downloads some students' entries. Those of earlier saves are there too, so the file may replace an earlier one.
   * @param {string[]} students
   */
  save(students) {
    const entries = students.flatMap((student) => {
      const entry = this.get(student);
      if (!entry) return [];
      this.set(student, { ...entry, saved: true });
      return { ...entry, student, question: this.question, mark: plain(entry.mark), saved: undefined };
    });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([JSON.stringify({ version: 1, sheet: this.sheet, entries }, null, 1)], { type: "application/json" }));
    link.download = `${this.sheet}-${this.question}.marks.json`;
    link.click();
  }
}

/**
 * Returns a mark as grade reads it.
 * @param {string} mark
 */
export function plain(mark) {
  return mark.trim().replace(",", ".");
}
