// JupyterLab opens a text cell at a double click, but does not give it the keys. What is typed next
// then works as shortcuts, of which "dd" deletes a cell. This gives it the keys. It also opens the
// line that waits for a proof at a single click, and selects that line, so that typing replaces it.

const WAITING = "Your proof goes here."; // lesson.Unanswered, as it is drawn

/** @type {(event: Event, selector: string) => Element | undefined} Opening a cell takes what was clicked out of the page. */
const within = (event, selector) => event.composedPath().filter((node) => node instanceof Element).find((node) => node.matches(selector));

/** @param {Event} event */
function onEvent(event) {
  const cell = within(event, ".jp-MarkdownCell");
  const drawn = within(event, ".jp-RenderedMarkdown");
  if (event instanceof MouseEvent && event.type === "click" && !event.shiftKey && drawn?.textContent.trim() === WAITING) {
    return void drawn.dispatchEvent(new MouseEvent("dblclick", event));
  }
  const editor = cell?.querySelector(".cm-content");
  if (!(editor instanceof HTMLElement)) return;
  if (event.type === "dblclick") editor.focus({ preventScroll: true });
  // The editor puts back its own selection once it has the focus.
  queueMicrotask(() => editor === document.activeElement && editor.textContent === `*${WAITING}*` && getSelection()?.selectAllChildren(editor));
}

/** Listens for as long as the page lasts. It may be called by each notebook, from its own copy of this module. */
export function openForTyping() {
  if (document.body.dataset.opensForTyping) return;
  document.body.dataset.opensForTyping = "yes";
  for (const type of ["click", "dblclick", "focusin"]) document.addEventListener(type, onEvent);
}
