// Sets MathJax up as JupyterLab does. This runs in the export's own JavaScript engine, and never in a page.

/* global readScript, MathJax */
/* exported typeset */

/**
 * The little that is used of a node of MathJax's MathML tree.
 * @typedef {object} Mml
 * @property {string} kind
 * @property {Mml[]} childNodes
 * @property {{get: (name: string) => unknown, set: (name: string, value: string) => void}} attributes
 * @property {() => string} getText
 * @property {{create: (kind: string, attributes: object, children: Mml[]) => Mml}} factory
 * @property {(children: Mml[]) => void} setChildren
 * @property {(visit: (node: Mml) => void) => void} walkTree
 */

// With these two, a mistake would be drawn in red, and nobody would be warned of it.
const QUIET = ["noerrors", "noundefined"];

Object.assign(globalThis, {
  global: globalThis,
  console: { log() {}, warn() {} },
  MathJax: {
    loader: {
      load: ["adaptors/liteDOM", "input/tex-full", "output/svg", "a11y/assistive-mml"],
      paths: { mathjax: "." },
      require: readScript,
    },
    startup: {
      typeset: false,
      pageReady() {
        MathJax.startup.input[0].postFilters.add(breakLines, -100); // before nodes inherit their attributes
        MathJax.startup.input[0].postFilters.add(keepWordsWhole, -100);
        allowAnyLetter();
      },
    },
    tex: {
      packages: { "[-]": QUIET },
      formatError: (/** @type {unknown} */ _, /** @type {Error} */ error) => {
        throw error;
      },
    },
    svg: { fontCache: "none" }, // so that each formula stands alone
  },
});
readScript("./startup.js");

/**
 * MathJax 4 ends a line at any \\, and MathJax 3 only in a table. So this makes a table of the lines.
 * @param {Mml} row
 * @param {boolean} display
 */
function stackLines(row, display) {
  /** @type {Mml[][]} */
  const lines = [[]];
  for (const node of row.childNodes) {
    if (node.kind === "mspace" && node.attributes.get("linebreak") === "newline") lines.push([]);
    else lines[lines.length - 1].push(node);
  }
  if (lines.length === 1) return;
  const { factory } = row;
  const rows = lines.filter((line) => line.length).map((line) => factory.create("mtr", {}, [factory.create("mtd", {}, line)]));
  const setting = display ? { displaystyle: true } : { columnalign: "left", align: "baseline 1" };
  row.setChildren([factory.create("mtable", { rowspacing: "3pt", ...setting }, rows)]);
}

/** @param {{math: {display: boolean}, data: {root: Mml}}} parsed */
function breakLines({ math, data }) {
  /** @type {Mml[]} */
  const rows = [];
  data.root.walkTree((node) => /mrow$/i.test(node.kind) && rows.push(node));
  for (const row of rows) stackLines(row, math.display);
}

/**
 * Text with a letter that MathJax's font lacks is left to the browser, which joins and orders it rightly.
 * @param {{data: {root: Mml}}} parsed
 */
function keepWordsWhole({ data }) {
  data.root.walkTree((node) => node.kind === "mtext" && /[\u00c0-\u1fff]/.test(node.getText()) && node.attributes.set("fontfamily", "serif"));
}

// Nothing here can measure such text. So its width is estimated, and the browser is told to make it so.
function allowAnyLetter() {
  const { output, adaptor } = MathJax.startup;
  const count = (/** @type {string} */ text, /** @type {RegExp} */ kind) => text.match(kind)?.length ?? 0;
  const ems = (/** @type {string} */ text) =>
    0.52 * count(text, /[^\u0300-\u036f]/gu) + 0.48 * count(text, /[‰\u2e80-\uffff]|[^\0-\uffff]/gu) - 0.22 * count(text, /[\sfijlrtíìîï.,;:']/g);
  const draw = output.unknownText.bind(output);
  output.measureText = (text) => ({ w: ems(text), h: 0.75, d: 0.2 });
  output.unknownText = (text, variant) => {
    const node = draw(text, variant);
    adaptor.setAttributes(node, { textLength: Math.round(1000 * ems(text)), lengthAdjust: "spacingAndGlyphs" });
    return node;
  };
  // MathJax 3 fails on a character, such as €, that lies between its ranges.
  const { RANGES } = MathJax._.core.MmlTree.OperatorDictionary;
  const gaps = RANGES.map(([, last], i) => [last + 1, (RANGES[i + 1]?.[0] ?? 0x110000) - 1]).filter(([first, last]) => first <= last);
  for (const [first, last] of gaps) RANGES.push([first, last, 0, "mi", "normal"]);
  RANGES.sort((a, b) => a[0] - b[0]);
}

// MathJax 3 passes over all but l, c, r and rules in an array's columns.
const COLUMNS = /(?<=\\begin\{array\}\s*\{)(?:[^{}]|\{[^{}]*\})*/g;

/** @param {string} columns */
function plainColumns(columns) {
  const unknown = /[@!<>]\{[^{}]+\}/.exec(columns);
  if (unknown) throw new Error(`an array's columns cannot have ${unknown[0]}`);
  return columns.replace(/\*\{(\d\d?)\}\{([^{}]*)\}/g, (_, times, column) => column.repeat(times)).replace(/[pmb]\{[^{}]*\}/g, "l");
}

/** @type {(tex: string, display: boolean) => string} */
function typeset(tex, display) {
  tex = tex.replace(COLUMNS, plainColumns);
  const containerWidth = 300; // a phone's, for multline and flalign, which fill what there is
  return MathJax.startup.adaptor.outerHTML(MathJax.startup.document.convert(tex, { display, containerWidth }));
}
