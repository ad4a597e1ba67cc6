// The inputs. Each shows a value of a job file, and reports the value that the user makes of it.

/** @import {Field} from "./fields.js" */

import { element, fill } from "../dom.js";
import { textFor, valueTyped } from "./typed.js";

/**
 * @typedef {{element: HTMLElement, show: (value: unknown) => void}} Control
 * @typedef {(value: unknown, typedIn?: string) => void} Report
 * @typedef {[value: string, label: string][]} Options
 */

/** @param {string} id @param {Field} field @param {Report} report @returns {Control} */
function textControl(id, { kind, blank, label }, report) {
  const input = element("input", {
    id,
    type: "text",
    placeholder: blank,
    inputmode: kind === "number" ? "decimal" : undefined,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": label,
  });
  input.addEventListener("input", () => report(valueTyped(kind, input.value), id));
  return {
    element: input,
    show(value) {
      // "1." must stay as it is while "1.5" is being typed.
      const isShown = JSON.stringify(valueTyped(kind, input.value)) === JSON.stringify(value);
      if (!isShown) input.value = textFor(kind, value);
    },
  };
}

/** A value that is none of the options is added to them, so that it is seen.
 * @param {HTMLSelectElement} select @param {Options} options @param {string} chosen */
export function showOptions(select, options, chosen) {
  const all = options.some(([value]) => value === chosen)
    ? options
    : [...options, [chosen, chosen]];
  const shown = [...select.options].map(({ value, text }) => [value, text]);
  if (JSON.stringify(shown) !== JSON.stringify(all)) {
    fill(select, ...all.map(([value, label]) => element("option", { value }, label)));
  }
  select.value = chosen;
}

/** @param {string} id @param {(chosen: string) => unknown} report */
export function selectFor(id, report) {
  const select = element("select", { id });
  select.addEventListener("change", () => report(select.value));
  return select;
}

/** With no `blank`, the first choice is the default.
 * @param {string} id @param {Field} field @param {Report} report @returns {Control} */
function choiceControl(id, { choices = {}, blank }, report) {
  /** @type {Options} */
  const options = Object.entries(choices);
  if (blank) options.unshift(["", blank]);
  const usual = options[0][0];
  const select = selectFor(id, (chosen) => report(chosen === usual ? undefined : chosen));
  return { element: select, show: (value) => showOptions(select, options, String(value ?? usual)) };
}

/** @param {string} id @param {Field} field @param {Report} report @returns {Control} */
function flagControl(id, { label }, report) {
  const box = element("input", { id, type: "checkbox", "aria-label": label });
  box.addEventListener("change", () => report(box.checked || undefined));
  return {
    element: box,
    show(value) {
      box.checked = value === true;
    },
  };
}

/** @param {string} id @param {Field} _ @param {Report} report @returns {Control} */
function endControl(id, _, report) {
  /** @type {Options} */
  const options = [
    ["", "Anywhere"],
    ["start", "Back at the start"],
    ["place", "At a place…"],
  ];
  const place = textControl(`${id}-place`, { label: "Place", kind: "place", blank: "x,y" }, report);
  const select = selectFor(id, (chosen) => {
    place.element.hidden = chosen !== "place";
    report(chosen === "start" ? chosen : undefined);
    place.element.focus();
  });
  return {
    element: element("div", { class: "stack" }, select, place.element),
    show(value) {
      const isWord = value === "start" || value === "anywhere";
      const isPlace = value === undefined ? select.value === "place" : !isWord;
      showOptions(select, options, isPlace ? "place" : value === "start" ? value : "");
      place.element.hidden = !isPlace;
      place.show(isPlace ? value : undefined);
    },
  };
}

/** @type {Partial<Record<Field["kind"], typeof textControl>>} */
const CONTROLS = { choice: choiceControl, flag: flagControl, end: endControl };

/** @type {typeof textControl} */
export const controlFor = (id, field, report) =>
  (CONTROLS[field.kind] ?? textControl)(id, field, report);
