import { state, update } from "../store.js";

/** @param {string} key */
export const idOf = (key) => `key-${key}`;

/** Opens whatever folds a field away. @param {string} key */
export function unfold(key) {
  const field = document.querySelector(`[data-key="${key}"]`);
  field?.closest("details")?.setAttribute("open", "");
  return field;
}

/** Takes the user to a field, or to the row of its list that is at fault. @param {string} key */
export function reveal(key) {
  const item = state.fault?.key === key ? state.fault.item : undefined;
  const row =
    item === undefined ? null : document.querySelectorAll(`[data-list="${key}"] tbody`)[item];
  const field = row ?? unfold(key);
  if (!field?.checkVisibility())
    update({ tab: field?.closest("#settings") ? "settings" : "floor" });
  field?.scrollIntoView({ block: "center" });
  /** @type {HTMLElement | null | undefined} */
  const control = field?.querySelector("input, select");
  control?.focus({ preventScroll: true });
}
