// A small table to type into, with a row for each item of a list, and its fault below it.

/** @import {Job} from "../engine/messages.js" */
/** @import {State} from "../store.js" */
/** @import {Control} from "./controls.js" */
/** @import {List} from "./lists.js" */

import { button, counted, element, fill } from "../dom.js";
import { changeJob } from "../project/history.js";
import { withKeys } from "../project/project.js";
import { state, watch } from "../store.js";
import { unservedText, worded } from "../wording.js";
import { controlFor } from "./controls.js";

/** @typedef {{element: HTMLElement, cause: HTMLElement, controls: [string, Control][]}} Row */

const MOST_ROWS = 150;

/** By the items' indices. @param {List} list @param {State} state */
function faultsIn({ key }, { fault, result, project }) {
  const hasUnserved =
    key === "targets" && result?.project === project && result?.outcome.plans === 1;
  const unserved = hasUnserved ? result.outcome.unserved.listed : [];
  const faults = new Map(unserved.map((stop) => [stop.target, unservedText(stop)]));
  if (fault?.key === key && fault.item !== undefined) faults.set(fault.item, fault.text);
  return faults;
}

/** @param {List} list @param {(items: Job[]) => Job[]} edit @param {string} [typedIn] */
function apply({ read, write }, edit, typedIn) {
  if (state.project) changeJob(write(state.project.job, edit(read(state.project.job))), typedIn);
}

/** @param {string} id @param {List} list @param {number} index @param {() => void} remove
 * @returns {Row} */
function rowOf(id, list, index, remove) {
  const title = `${list.noun} ${index + list.first}`;
  /** @type {Row["controls"]} */
  const controls = Object.entries(list.columns).map(([key, field]) => {
    /** @type {(value: unknown, typedIn?: string) => void} */
    const report = (value, typedIn) =>
      apply(
        list,
        (all) => all.toSpliced(index, 1, withKeys(all[index] ?? {}, { [key]: value })),
        typedIn,
      );
    const named = { ...field, label: `${field.label} of ${title}` };
    return [key, controlFor(`${id}-${index}-${key}`, named, report)];
  });
  const inputs = element(
    "tr",
    {},
    element("th", { scope: "row" }, String(index + list.first)),
    ...controls.map(([key, own]) => element("td", { class: list.columns[key].kind }, own.element)),
    element("td", {}, button("×", remove, { class: "quiet", "aria-label": `Remove ${title}` })),
  );
  const cause = element("p", { class: "fault" });
  const below = element(
    "tr",
    { class: "cause" },
    element("td", { colspan: controls.length + 2 }, cause),
  );
  return { element: element("tbody", {}, inputs, below), cause, controls };
}

/** @param {string} id @param {List} list */
export function listView(id, list) {
  /** @type {Row[]} */
  const rows = [];
  /** The index of a row that was added, and that the job gets once something is typed in it. */
  let blank = -1;
  const headers = Object.values(list.columns).map(({ label }) =>
    element("th", { scope: "col" }, label),
  );
  const head = element("thead", {}, element("tr", {}, element("td"), ...headers, element("td")));
  const table = element("table", { class: "typed" }, head);
  const scrolled = element("div", { class: "scrolls" }, table);
  const surplus = element("p", { class: "hint" });
  const add = button(`Add a ${list.noun}`, () => {
    if (list.allowsBlank) apply(list, (items) => [...items, {}]);
    else blank = list.read(state.project?.job ?? {}).length;
    show();
    rows.at(-1)?.element.querySelector("input")?.focus();
  });

  /** @param {number} index */
  function remove(index) {
    if (index !== blank) apply(list, (items) => items.toSpliced(index, 1));
    blank = -1;
    show();
    if (index >= rows.length) add.focus();
  }

  function show() {
    const items = list.read(state.project?.job ?? {});
    if (blank !== items.length) blank = -1;
    const count = Math.min(Math.max(items.length, blank + 1), MOST_ROWS);
    for (let index = rows.length; index < count; index++) {
      rows.push(rowOf(id, list, index, () => remove(index)));
      table.append(rows[index].element);
    }
    while (rows.length > count) rows.pop()?.element.remove();
    const faults = faultsIn(list, state);
    for (const [index, { controls, cause }] of rows.entries()) {
      for (const [key, control] of controls) control.show(items[index]?.[key]);
      fill(cause, ...worded(faults.get(index) ?? ""));
    }
    const faulty = rows.find((_, index) => faults.has(index))?.element;
    if (faulty) table.closest("details")?.setAttribute("open", "");
    if (faulty && !table.contains(document.activeElement)) scrolled.scrollTop = faulty.offsetTop;
    table.hidden = count === 0;
    const later = [...faults].find(([index]) => index >= count);
    fill(
      surplus,
      items.length > count && `These are the first ${count} of ${counted(items.length, "row")}. `,
      ...(later ? [`Number ${later[0] + list.first}: `, ...worded(later[1])] : []),
    );
  }

  watch(({ project, fault, result }) => [project, fault, result], show);
  return element("div", { id, class: "list", "data-list": list.key }, scrolled, surplus, add);
}
