// Matches the columns of the stops' table, each from a list, with the likely match offered.

/** @import {Job, Table} from "../engine/messages.js" */
/** @import {Options} from "./controls.js" */

import { button, element, fill } from "../dom.js";
import { setKeys } from "../project/history.js";
import { isObject, withKeys } from "../project/project.js";
import { state, watch } from "../store.js";
import { selectFor, showOptions } from "./controls.js";
import { framed } from "./field_view.js";
import { ROLES } from "./fields.js";
import { idOf } from "./reveal.js";

/** These are read from a column of their own name unless they are turned off. */
const OWN_ROLES = ["x", "y", "z", "location", "name", "load"];

/** Those that the user has asked to see, though they are not matched yet. @type {Set<string>} */
const asked = new Set();

/** @param {Job} job */
const columnsOf = (job) => (isObject(job.columns) ? job.columns : {});

/** @param {Table} table @param {Record<string, string>} matches An empty header undoes one. */
function match({ header }, matches) {
  const hasOwn = (/** @type {string} */ role) =>
    OWN_ROLES.includes(role) && header.cells.some((cell) => cell.toLowerCase() === role);
  const keys = Object.entries(matches).map(([role, name]) => [
    role,
    name || (hasOwn(role) ? "" : undefined),
  ]);
  const columns = withKeys(columnsOf(state.project?.job ?? {}), Object.fromEntries(keys));
  setKeys({ columns: Object.keys(columns).length > 0 ? columns : undefined });
}

/** @param {Table} table @param {string} role @param {string} chosen */
function roleView(table, role, chosen) {
  const id = `column-${role}`;
  const select = selectFor(id, (name) => {
    asked.add(role);
    match(table, { [role]: name });
  });
  /** @type {Options} */
  const options = table.header.cells
    .filter(Boolean)
    .map((name) => [
      name,
      name === table.likely[role] && name !== chosen ? `${name} (likely)` : name,
    ]);
  showOptions(select, [["", "None"], ...options], chosen);
  return element(
    "div",
    { class: "role" },
    element("label", { for: id }, ROLES[role] ?? role),
    select,
  );
}

/** @param {Table} table @param {Job} job @param {() => void} showAgain */
function listsFor(table, job, showAgain) {
  const columns = columnsOf(job);
  const chosen = (/** @type {string} */ role) => table.read[role] ?? String(columns[role] ?? "");
  const isOffered = (/** @type {string} */ role) =>
    table.likely[role] &&
    !chosen(role) &&
    !asked.has(role) &&
    !Object.values(table.read).includes(table.likely[role]);
  const usual = chosen("location") ? ["location", "order", "load"] : ["x", "y"];
  if (!chosen("x")) usual.push("location");
  const roles = [...new Set([...Object.keys(ROLES), ...state.description.roles])];
  const isShown = (/** @type {string} */ role) =>
    usual.includes(role) || chosen(role) || isOffered(role) || asked.has(role);

  const offers = roles.filter(isOffered);
  const accept = () => {
    match(table, Object.fromEntries(offers.map((role) => [role, table.likely[role]])));
    document.getElementById(`column-${offers[0]}`)?.focus();
  };
  const offer = offers.map((role) => `${ROLES[role]} is “${table.likely[role]}”`).join(", ");

  const more = selectFor("column-more", (role) => {
    asked.add(role);
    showAgain();
    document.getElementById(`column-${role}`)?.focus();
  });
  more.setAttribute("aria-label", "Read another column");
  /** @type {Options} */
  const others = roles.filter((role) => !isShown(role)).map((role) => [role, ROLES[role] ?? role]);
  showOptions(more, [["", "Read another column as…"], ...others], "");
  return [
    ...roles.filter(isShown).map((role) => roleView(table, role, chosen(role))),
    offer &&
      element(
        "p",
        { class: "offer" },
        element("span", {}, `It seems that ${offer}.`),
        button(offers.length > 1 ? "Use these" : "Use it", accept, { id: "use-likely" }),
      ),
    more,
  ];
}

export function columnsView() {
  const view = element("div", { id: idOf("columns"), class: "stack", role: "group" });
  view.setAttribute("aria-label", "Columns");
  const show = () => {
    const { table, project } = state;
    fill(view, ...(table && project ? listsFor(table, project.job, show) : []));
  };
  watch(
    ({ project }) => [project?.job.targets],
    () => asked.clear(),
  );
  watch(({ table }) => [table], show);
  return framed("columns", view);
}
