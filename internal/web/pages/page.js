// Two comforts. A page reads well without either.

// Paper cannot be clicked, so hints and solutions are printed open.
/** @type {HTMLDetailsElement[]} */
let opened = [];
addEventListener("beforeprint", () => {
  opened = [...document.querySelectorAll("details")].filter((fold) => !fold.matches("[open], .teacher, .code"));
  for (const fold of opened) fold.open = true;
  markScrollers();
});
addEventListener("afterprint", () => {
  for (const fold of opened) fold.open = false;
});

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
