// Below the floor: the first rows of the stops' table, or the stops that were placed by hand.

/** @import {Row, Table} from "../engine/messages.js" */
/** @import {State} from "../store.js" */

import { counted, element, fill } from "../dom.js";
import { shownIf } from "../settings/field_view.js";
import { ROLES } from "../settings/fields.js";
import { listView } from "../settings/list_view.js";
import { STOPS } from "../settings/lists.js";
import { watch } from "../store.js";
import { unservedText, worded } from "../wording.js";

const MOST_COLUMNS = 60;

/** By the table's lines. @param {State} state */
function faultsOfRows({ fault, result, project }) {
  const unserved = result?.project === project ? (result?.outcome.unserved.listed ?? []) : [];
  const faults = new Map(unserved.map((stop) => [stop.line, unservedText(stop)]));
  if (fault?.line) faults.set(fault.line, fault.text.replace(/^.*?: row \d+: /, ""));
  return faults;
}

/** @param {Table} table @param {Map<number, string>} faults */
function tableOf({ header, rows, read }, faults) {
  const headers = header.cells.slice(0, MOST_COLUMNS);
  const titles = headers.map((name) => {
    const roles = Object.keys(read).filter((role) => read[role] === name);
    const tags = roles.map((role) => element("span", { class: "tag" }, ROLES[role] ?? role));
    return element("th", { scope: "col" }, name, ...tags);
  });
  /** @param {Row} row */
  const linesOf = ({ line, cells }) => {
    const fault = faults.get(line);
    const values = headers.map((_, k) => element("td", { title: cells[k] }, cells[k]));
    const number = element("th", { scope: "row" }, String(line));
    const cause =
      fault && element("td", { colspan: headers.length }, element("p", {}, ...worded(fault)));
    return [
      element("tr", { class: fault ? "faulty" : undefined }, number, ...values),
      cause && element("tr", { class: "faulty cause" }, element("td"), cause),
    ];
  };
  const head = element("tr", {}, element("th", { scope: "col" }, "Row"), ...titles);
  return element(
    "table",
    {},
    element("thead", {}, head),
    element("tbody", {}, ...rows.flatMap(linesOf)),
  );
}

export function rowsView() {
  const title = element("h2");
  const rows = element("div", { id: "rows", class: "scrolls", tabindex: 0, role: "group" });
  rows.setAttribute("aria-label", "The first rows");
  const warnings = element("ul", { class: "warnings" });
  watch(
    ({ table, fault, result }) => [table, fault?.line, fault?.line && fault.text, result],
    (state) => {
      fill(rows, state.table && tableOf(state.table, faultsOfRows(state)));
      rows.hidden = !state.table;
      /** @type {?HTMLElement} */
      const faulty = rows.querySelector(".faulty");
      if (faulty) rows.scrollTop = faulty.offsetTop - 2 * faulty.offsetHeight;
    },
  );
  watch(
    ({ preview, table }) => [preview, table],
    ({ preview, table }) => {
      const count = preview ? counted(preview.targets, "stop") : "The stops";
      fill(title, table ? `${count}: the first rows` : count);
      fill(warnings, ...(preview?.warnings ?? []).map((it) => element("li", {}, ...worded(it))));
    },
  );
  /** @param {State} state */
  const isTyped = ({ project, floor }) =>
    Array.isArray(project?.job.targets) || (!project?.job.targets && !floor?.places?.targets);
  const typed = shownIf(isTyped, listView("each-stop", STOPS));
  return element("section", { class: "rows" }, title, warnings, rows, typed);
}
