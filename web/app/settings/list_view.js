// A small table to type into, with a row for each agent, link or stop.

/** @import {Job} from "../engine/messages.js" */
/** @import {Control} from "./controls.js" */
/** @import {Field} from "./fields.js" */
import { button, counted, element, fill } from "../dom.js";
import { changeJob } from "../project/history.js";
import { agentsKey, agentsOf, isObject, listOf, withKeys } from "../project/project.js";
import { state } from "../store.js";
import { controlFor } from "./controls.js";
import { watchProject } from "./field_view.js";
import { ROLES } from "./fields.js";

/**
 * @typedef {object} List
 * @property {string} noun
 * @property {Record<string, Field>} columns
 * @property {(job: Job) => Job[]} read
 * @property {(job: Job, items: Job[]) => Job} write
 */

const MOST_ROWS = 150;

/** @type {List} */
export const AGENTS = {
  noun: "picker or robot",
  columns: {
    start: { label: "Start", kind: "place" },
    end: { label: "Finish", kind: "place" },
    shift: { label: "Shift", kind: "shift" },
    capacity: { label: "Most load", kind: "number" },
    orders_per_trip: { label: "Orders", kind: "number" },
    range: { label: "Longest trip", kind: "number" },
  },
  read: agentsOf,
  write: (job, agents) => withKeys(job, { agents: agentsKey(agents) }),
};

/** @type {List} */
export const LINKS = {
  noun: "link",
  columns: {
    from: { label: "From", kind: "place" },
    to: { label: "To", kind: "place" },
    cost: { label: "Cost", kind: "number", blank: "1" },
    oneWay: { label: "One way", kind: "flag" },
  },
  read: (job) =>
    listOf(job.links)
      .filter(isObject)
      .map(({ both, ...link }) => withKeys(link, { oneWay: both === false || undefined })),
  write(job, items) {
    const links = items.map(({ oneWay, ...link }) => (oneWay ? { ...link, both: false } : link));
    return withKeys(job, { links: links.length > 0 ? links : undefined });
  },
};

/** @param {unknown} target @returns {Job} */
function withPlaceAt(target) {
  if (!isObject(target)) return { at: target };
  const { location, ...rest } = target;
  return withKeys(rest, { at: rest.at ?? location });
}

/** @type {List} */
export const STOPS = {
  noun: "stop",
  columns: {
    at: { label: "Place", kind: "place" },
    name: { label: ROLES.name, kind: "text" },
    load: { label: ROLES.load, kind: "number", blank: "1" },
    earliest: { label: ROLES.earliest, kind: "time" },
    latest: { label: ROLES.latest, kind: "time" },
    service: { label: ROLES.service, kind: "time" },
    prize: { label: ROLES.prize, kind: "number" },
    order: { label: ROLES.order, kind: "text" },
    to: { label: ROLES.to, kind: "place" },
  },
  read: (job) => listOf(job.targets).map(withPlaceAt),
  write: (job, stops) =>
    withKeys(job, {
      targets: stops.map((stop) => (stop.at && Object.keys(stop).length === 1 ? stop.at : stop)),
    }),
};

/** @param {string} id @param {List} list */
export function listView(id, { noun, columns, read, write }) {
  /** @type {Record<string, Control>[]} */
  const rows = [];
  const body = element("tbody");
  const surplus = element("p", { class: "hint" });

  /** @param {(items: Job[]) => Job[]} edit @param {string} [typedIn] */
  const apply = (edit, typedIn) => {
    if (state.project) changeJob(write(state.project.job, edit(read(state.project.job))), typedIn);
  };

  const add = button(`Add a ${noun}`, () => {
    apply((items) => [...items, {}]);
    body.lastElementChild?.querySelector("input")?.focus();
  });

  /** @param {number} index */
  function addRow(index) {
    const title = `${noun} ${index + 1}`;
    const controls = Object.entries(columns).map(([key, field]) => {
      /** @type {(value: unknown, typedIn?: string) => void} */
      const report = (value, typedIn) =>
        apply((items) => items.with(index, withKeys(items[index], { [key]: value })), typedIn);
      const named = { ...field, label: `${field.label} of ${title}` };
      return /** @type {const} */ ([key, controlFor(`${id}-${index}-${key}`, named, report)]);
    });
    const remove = () => {
      apply((items) => items.toSpliced(index, 1));
      if (index >= rows.length) add.focus();
    };
    rows.push(Object.fromEntries(controls));
    body.append(
      element(
        "tr",
        {},
        element("th", { scope: "row" }, String(index + 1)),
        ...controls.map(([, control]) => element("td", {}, control.element)),
        element("td", {}, button("×", remove, { class: "quiet", "aria-label": `Remove ${title}` })),
      ),
    );
  }

  const headers = Object.values(columns).map(({ label }) => element("th", { scope: "col" }, label));
  const head = element("thead", {}, element("tr", {}, element("td"), ...headers, element("td")));
  const table = element("table", { class: "typed" }, head, body);

  watchProject(({ job }) => {
    const items = read(job);
    const count = Math.min(items.length, MOST_ROWS);
    while (rows.length < count) addRow(rows.length);
    for (; rows.length > count; rows.pop()) body.lastElementChild?.remove();
    for (const [index, row] of rows.entries()) {
      for (const key of Object.keys(row)) row[key].show(items[index][key]);
    }
    table.hidden = count === 0;
    fill(surplus, items.length > count && `The first ${count} of ${counted(items.length, "row")}.`);
  });
  return element(
    "div",
    { id, class: "list" },
    element("div", { class: "scrolls" }, table),
    surplus,
    add,
  );
}
