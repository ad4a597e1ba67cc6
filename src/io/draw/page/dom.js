// Small helpers for the document. Text goes in only as text, never as markup.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} [text] @param {string} [className] */
export function create(tag, text = "", className = "") {
  const made = document.createElement(tag);
  made.textContent = text;
  if (className) made.className = className;
  return made;
}

/** Replacing a text by itself would drop the reader's selection, or a press that has begun.
 * @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @typedef {CanvasRenderingContext2D} Pen */

/** A pen that draws in CSS pixels, on a canvas of this size.
 * @param {HTMLElement} target @param {number} width @param {number} height */
export function penFor(target, width, height) {
  const canvas = /** @type {HTMLCanvasElement} */ (target);
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.lineJoin = pen.lineCap = "round";
  return pen;
}
