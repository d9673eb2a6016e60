// Two comforts. A page reads well without either.

// Paper cannot be clicked, so hints and solutions are printed open.
/** @type {HTMLDetailsElement[]} */
let opened = [];
addEventListener("beforeprint", () => {
  opened = [...document.querySelectorAll("details")].filter((fold) => !fold.matches("[open], .teacher, .code"));
  for (const fold of opened) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of opened) fold.open = false;
});

// Whatever scrolls sideways can be reached from the keyboard.
const boxes = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("pre, .scroll, .formula"))];
function markScrollers() {
  for (const box of boxes.filter((box) => box.scrollWidth > box.clientWidth)) box.tabIndex = 0;
}
new ResizeObserver(markScrollers).observe(document.body);
document.fonts.ready.then(markScrollers);
