// The form: the common settings first, and the rest folded away.

/** @import {State} from "../store.js" */

import { element, fill } from "../dom.js";
import { setKeys } from "../project/history.js";
import { agentsKey, agentsOf, fileNamed, rowsOf } from "../project/project.js";
import { state } from "../store.js";
import { columnsView } from "./columns_view.js";
import { commandView, jobFileView } from "./command_view.js";
import { controlFor } from "./controls.js";
import { fieldView, framed, shownIf, watchProject } from "./field_view.js";
import { fieldOf } from "./fields.js";
import { listView } from "./list_view.js";
import { AGENTS, LINKS } from "./lists.js";
import { idOf } from "./reveal.js";
import * as sources from "./source_views.js";

const TILE_KEYS = ["wall_tiles", "floor_tiles", "tile_costs"];
const LEVEL_KEYS = ["layer", "objects"];

/** A new count keeps what the first agents have of their own. */
function agentCountView() {
  const control = controlFor(idOf("agents"), fieldOf("agents"), (count, typedIn) => {
    const own = state.project?.job.agents;
    if (!Array.isArray(own)) return setKeys({ agents: count }, typedIn);
    if (!Number.isInteger(count) || Number(count) < 1) return;
    const agents = agentsOf({ agents: count }).map((blank, k) => own[k] ?? blank);
    // Not on each keystroke: the 1 of 12 would drop the others.
    if (agents.length >= own.length) setKeys({ agents: agentsKey(agents) }, typedIn);
  });
  control.element.addEventListener("change", () => {
    const own = state.project?.job.agents;
    const count = Number(/** @type {HTMLInputElement} */ (control.element).value) || 1;
    if (Array.isArray(own) && count < own.length)
      setKeys({ agents: agentsKey(own.slice(0, count)) });
  });
  watchProject(({ job: { agents } }) =>
    control.show(Array.isArray(agents) ? agents.length : agents),
  );
  return framed("agents", control.element);
}

/** @type {Record<string, (key: string) => Node>} */
const OWN_VIEWS = {
  map: () => sources.sourceView("map"),
  targets: () => sources.sourceView("targets"),
  bins: () => sources.sourceView("bins"),
  keep_out: sources.maskView,
  speed_mask: sources.maskView,
  layer: sources.layerView,
  group_by: sources.groupView,
  columns: columnsView,
  agents: agentCountView,
  links: (key) => framed(key, listView(idOf(key), LINKS)),
};

/** @param {string[]} keys */
const views = (...keys) => keys.map((key) => (OWN_VIEWS[key] ?? fieldView)(key));

/** @param {string} title @param {...Node} children */
const section = (title, ...children) =>
  element("section", {}, element("h2", {}, title), element("div", { class: "form" }, ...children));

/** Its heading counts what is set within. @param {string} title @param {string[]} keys
 * @param {...Node} more */
function fold(title, keys, ...more) {
  const count = element("span", { class: "count" });
  watchProject(({ job }) => {
    const set = keys.filter((key) => job[key] !== undefined && key !== "compare").length;
    fill(count, set > 0 && `${set} set`);
  });
  const form = element("div", { class: "form" }, ...views(...keys), ...more);
  return element("details", { class: "fold" }, element("summary", {}, title, count), form);
}

/** Whether the floor is of a kind that has these keys, or they are in use all the same.
 * @param {string[]} keys @param {string[]} uses @returns {(state: State) => boolean} */
const applies =
  (keys, uses) =>
  ({ project, fault }) =>
    project !== null &&
    (uses.includes(String(project.job.format ?? fileNamed(project, project.job.map)?.survey.use)) ||
      keys.some((key) => key in project.job || key === fault?.key));

export const settingsView = () => [
  section(
    "Floor and stops",
    sources.filesView(),
    ...views("map"),
    shownIf(({ project }) => project && rowsOf(project.job), ...sources.drawingSizeView()),
    shownIf(applies(LEVEL_KEYS, ["level", "tiled"]), ...views(...LEVEL_KEYS)),
    shownIf(
      applies(TILE_KEYS, ["level", "tiled", "tiles"]),
      ...views(...TILE_KEYS),
      sources.tilesView(),
    ),
    ...views("targets"),
    shownIf(({ table, fault }) => table || fault?.key === "columns", ...views("columns")),
  ),
  section(
    "The job",
    ...views("start", "end", "depots", "agents", "orders_per_trip", "capacity", "cell_size"),
    ...views("speed", "time_limit", "objective"),
  ),
  element(
    "section",
    {},
    element("h2", {}, "More rules"),
    fold("Times", ["shift", "service", "depot_time"]),
    fold("Stops and trips", [
      ...["group_by", "range", "prize", "snap"],
      ...["levels", "beside", "allow_unserved", "list_unserved"],
    ]),
    fold("Each picker or robot", ["avoid"], listView("each-agent", AGENTS)),
    fold("Movement", ["moves", "path", "metric", "cut_corners", "links"]),
    fold("Robot maps", ["clearance", "inflation", "unknown", "keep_out", "speed_mask"]),
    fold("The search", ["strategy", "seed", "compare"]),
    fold("Reading the files", ["format", "encoding", "targets_encoding", "bins"]),
    jobFileView(),
  ),
  element(
    "section",
    {},
    element("h2", {}, "The same as a command"),
    element("div", { class: "stack" }, ...commandView()),
  ),
];
