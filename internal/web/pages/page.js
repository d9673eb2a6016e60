// Some comforts. A page reads well without any.

import { offerSearch } from "./search.js";

document.querySelectorAll("[role=search]").forEach((box) => offerSearch(/** @type {HTMLElement} */ (box)));

// Only open folds are printed, so a teacher may want to open them all.
const folds = () => /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("main details:not(.teacher, .code)"));
const unfold = /** @type {HTMLElement | null} */ (document.querySelector(".unfold"));
if (unfold && folds().length > 0) {
  unfold.hidden = false;
  unfold.firstElementChild?.addEventListener("click", ({ target }) => {
    for (const fold of folds()) fold.open = true;
    /** @type {HTMLElement} */ (target).scrollIntoView({ block: "center" });
    markScrollers();
  });
}

// Whatever scrolls sideways shows which way the rest lies, and can be reached from the keyboard.
function markScrollers() {
  if (matchMedia("print").matches) return;
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("pre, .scroll, .formula"))) {
    const room = box.dataset.more ? box.offsetWidth - box.clientLeft : box.clientWidth;
    if (box.scrollWidth > room + 1) {
      box.tabIndex = 0;
      box.style.setProperty("--ems", String(box.scrollWidth / parseFloat(getComputedStyle(box).fontSize)));
      box.dataset.more = box.scrollLeft + box.clientWidth < box.scrollWidth - 2 ? "right" : "left";
    } else delete box.dataset.more;
  }
}
new ResizeObserver(() => requestAnimationFrame(markScrollers)).observe(document.body);
document.addEventListener("redrawn", markScrollers);
document.addEventListener("scroll", ({ target }) => target !== document && markScrollers(), true);
