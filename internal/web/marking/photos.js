// A phone that is held flat over a page cannot tell which way is up, so a marker can turn each photograph.

/**
 * Returns a picture turned clockwise by a right angle.
 * @param {HTMLImageElement | HTMLCanvasElement} picture
 */
function turned(picture) {
  const [width, height] = picture instanceof HTMLImageElement ? [picture.naturalWidth, picture.naturalHeight] : [picture.width, picture.height];
  const canvas = Object.assign(document.createElement("canvas"), { className: picture.className, width: height, height: width });
  const pen = canvas.getContext("2d");
  pen?.setTransform(0, 1, -1, 0, height, 0);
  pen?.drawImage(picture, 0, 0);
  return canvas;
}

/** @param {HTMLImageElement} image */
export function addTools(image) {
  if (image.src.startsWith("data:")) return; // a drawing
  const tools = Object.assign(document.createElement("span"), { className: "tools" });
  const turn = Object.assign(document.createElement("button"), { textContent: "Turn" });
  /** @type {HTMLImageElement | HTMLCanvasElement} */
  let shown = image;
  turn.addEventListener("click", () => {
    if (image.naturalWidth) shown.replaceWith((shown = turned(shown)));
  });
  tools.append(turn, Object.assign(document.createElement("a"), { textContent: "Full size", href: image.src, target: "_blank" }));
  image.before(tools);
}
