import { update } from "../store.js";

/** @param {string} key */
export const idOf = (key) => `key-${key}`;

/** Opens whatever folds a field away. @param {string} key */
export function unfold(key) {
  const field = document.querySelector(`[data-key="${key}"]`);
  field?.closest("details")?.setAttribute("open", "");
  return field;
}

/** Takes the user to a field. @param {string} key */
export function reveal(key) {
  const field = unfold(key);
  if (!field?.checkVisibility()) update({ tab: "settings" });
  field?.scrollIntoView({ block: "center" });
  /** @type {HTMLElement | null | undefined} */
  const control = field?.querySelector("input, select");
  control?.focus({ preventScroll: true });
}
