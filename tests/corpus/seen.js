// Reduces rendered cells to what a reader sees: runs of text with their looks, and formulas.
(cells) => {
  const CLEAR = "rgba(0, 0, 0, 0)";

  // Only what an author can choose counts, since each page has a design of its own.
  function looks(element, cell) {
    const found = new Set();
    for (let e = element; e !== cell; e = e.parentElement) {
      const parent = e.parentElement;
      const [style, above] = [getComputedStyle(e), getComputedStyle(parent)];
      if (e.matches("h1, h2, h3, h4, blockquote, pre, sub, sup, q, dt, caption, a[href]")) found.add(e.localName);
      if (e.matches("td, th")) found.add(`cell ${[parent.rowIndex, e.cellIndex, e.rowSpan, e.colSpan]}`);
      if (e.matches("li")) found.add(`item ${[parent.localName, parent.type, parent.start, parent.reversed, e.value]}`);
      if (e.matches(".alert")) found.add(style.backgroundColor !== CLEAR && "alert");
      else if (e.matches("[style], [bgcolor], [color], [align], mark, center")) {
        for (const name of ["color", "backgroundColor"]) found.add(![above[name], CLEAR].includes(style[name]) && style[name]);
        if (!e.matches("td, th")) found.add(style.textAlign.match(/center|right/)?.[0]);
      }
      if (e.matches("small, big, font")) found.add(Math.sign(parseFloat(style.fontSize) - parseFloat(above.fontSize)));
      if (!e.matches("a")) found.add(style.textDecorationLine);
    }
    const own = getComputedStyle(element);
    found.add(own.fontWeight > 500 && !element.closest("h1, h2, h3, h4, summary, dt, pre") && "bold");
    found.add(own.fontStyle === "italic" && !element.closest("pre") && "italic");
    found.add(/mono/i.test(own.fontFamily) && "typed");
    found.add(own.direction === "rtl" && "rtl");
    return [...found].filter((look) => look && look !== "none").sort().join();
  }

  // The height of a formula's ink, in ex.
  function height(container) {
    const ruler = container.parentElement.appendChild(document.createElement("div"));
    ruler.style.width = "100ex";
    const ex = ruler.offsetWidth / 100;
    ruler.remove();
    const ink = [...container.querySelectorAll(":scope > svg, mjx-c, mjx-utext, mjx-box, mjx-stretchy-v, mjx-menclose, mjx-mpadded, mjx-table")];
    const boxes = ink.map((e) => e.getBoundingClientRect()).filter((box) => box.height);
    return Math.max(0, Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top))) / ex;
  }

  function formula(container) {
    const math = container.querySelector("math");
    return {
      symbols: math.textContent.replace(/[\s\u2061-\u2064]/g, ""),
      marks: [...math.querySelectorAll("menclose")].map((e) => e.getAttribute("notation")),
      mistaken: !!math.querySelector("merror, mtext[mathcolor=red]") || math.textContent.includes("???"),
      height: height(container),
    };
  }

  return cells.map((cell) => {
    const [runs, formulas] = [[], []];
    function add(text, look) {
      if (runs.at(-1)?.[1] === look) runs.at(-1)[0] += text;
      else if (text) runs.push([text, look]);
    }
    function walk(node) {
      if (node.nodeType === Node.TEXT_NODE) return add(node.data.replace(/\s/g, ""), looks(node.parentElement, cell));
      if (node.nodeType !== Node.ELEMENT_NODE || node.matches(".jp-InternalAnchorLink, .jp-collapseHeadingButton")) return;
      if (node.matches("mjx-container")) {
        formulas.push(formula(node));
        return add("∎", node.getAttribute("display") ? "displayed" : looks(node.parentElement, cell));
      }
      if (!node.checkVisibility() && !node.matches("br")) return;
      if (node.matches("input")) add(node.checked ? "☑" : "☐", "");
      if (node.matches("br, hr, progress, video, img")) add(`<${node.localName}>`, "");
      node.childNodes.forEach(walk);
    }
    cell.childNodes.forEach(walk);
    return { runs, formulas };
  });
};
