// Elements are only ever made here, from text and never from markup, so users' text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} [own]
 *   Attributes, and listeners such as `onclick`.
 * @param {...Child} children
 */
export function element(tag, own = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(own)) {
    if (typeof value === "function") {
      made.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value !== undefined && value !== false) {
      made.setAttribute(name, value === true ? "" : String(value));
    }
  }
  made.append(...present(children));
  return made;
}

/** @param {Child} label @param {() => unknown} act @param {Parameters<typeof element>[1]} [own] */
export const button = (label, act, own = {}) =>
  element("button", { type: "button", onclick: () => act(), ...own }, label);

/** Replaces the children. The focus stays on whatever has the same id.
 * @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  parent.replaceChildren(...present(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const SECONDS_TO_BEGIN = 60;
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 1000 * SECONDS_TO_BEGIN);
}
