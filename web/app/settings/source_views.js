// The lists from which files, sheets and layers are chosen.

/** @import {Use} from "../engine/messages.js" */
/** @import {Project} from "../project/project.js" */
/** @import {Source, SourceKey} from "../project/sources.js" */
/** @import {Options} from "./controls.js" */

import { button, element, fill } from "../dom.js";
import { resized } from "../floor/edits.js";
import { newDrawing } from "../project/examples.js";
import { change, revised, setKeys } from "../project/history.js";
import { fileNamed, rowsOf, withKeys } from "../project/project.js";
import * as sources from "../project/sources.js";
import { state, watch } from "../store.js";
import { selectFor, showOptions } from "./controls.js";
import { framed, watchProject } from "./field_view.js";
import { idOf } from "./reveal.js";

const IN_THE_JOB = "/"; // No file has this name.
const LONGEST_SIDE = 1000;

/** @type {Record<SourceKey, {never: Use[], none: string, own?: string}>} */
const LISTS = {
  map: { never: ["waypoints", "tileset"], none: "None: the stops are points", own: "A drawing" },
  targets: {
    never: ["picture", "ros", "level", "tileset", "map"],
    none: "Those on the floor, if any",
    own: "Placed or typed here",
  },
  bins: { never: ["picture", "ros", "level", "tileset", "map", "waypoints"], none: "None" },
};

/** @param {unknown} name @param {unknown} sheet */
const valueFor = (name, sheet) => `${name}${sheet === undefined ? "" : ` / ${sheet}`}`;
/** @param {Source} source */
const nameOf = ({ file, sheet }) => valueFor(file.name, sheet);

/** @param {Project} project @param {SourceKey} key @param {string} chosen */
async function withChoice(project, key, chosen) {
  const source = sources.sourcesIn(project.files).find((own) => nameOf(own) === chosen) ?? null;
  let job =
    key === "map"
      ? sources.withMap(project.job, source)
      : sources.withTable(project.job, key, source);
  if (chosen === IN_THE_JOB)
    job = withKeys(job, { [key]: key === "map" ? newDrawing().job.map : [] });
  return { ...project, job: await sources.withColumnsMatched({ ...project, job }) };
}

/** @param {SourceKey} key */
export function sourceView(key) {
  const { never, none, own } = LISTS[key];
  const select = selectFor(idOf(key), async (chosen) => {
    const open = state.project;
    if (open) change(await revised((now) => withChoice(now ?? open, key, chosen)));
  });
  watchProject((project) => {
    const offered = sources.sourcesIn(project.files).filter(({ use }) => !never.includes(use));
    /** @type {Options} */
    const options = offered.map((source) => [nameOf(source), nameOf(source)]);
    const given = project.job[key];
    if (own || typeof given === "object") options.push([IN_THE_JOB, own ?? "Listed in the job"]);
    const firstSheet = fileNamed(project, given)?.survey.sheets?.[0]?.name;
    const file = valueFor(given, project.job[sources.sheetKeyOf(key)] ?? firstSheet);
    const chosen = typeof given === "string" ? file : given ? IN_THE_JOB : "";
    showOptions(select, [...options, ["", none]], chosen);
  });
  return framed(key, select);
}

/** @param {string} key @param {string} none @param {(project: Project) => string[]} namesIn */
function namesView(key, none, namesIn) {
  const select = selectFor(idOf(key), (chosen) => setKeys({ [key]: chosen || undefined }));
  watch(
    ({ project, table }) => [project, table],
    ({ project }) => {
      if (!project) return;
      /** @type {Options} */
      const options = namesIn(project).map((name) => [name, name]);
      showOptions(select, [["", none], ...options], String(project.job[key] ?? ""));
    },
  );
  return framed(key, select);
}

/** @param {string} key */
export const maskView = (key) =>
  namesView(key, "None", ({ files, job }) =>
    files
      .filter(({ name, survey }) => survey.use === "ros" && name !== job.map)
      .map((it) => it.name),
  );

/** @param {Project} project */
const layersOf = (project) => fileNamed(project, project.job.map)?.survey.layers ?? [];

export const layerView = () =>
  namesView("layer", "The only one", (project) => layersOf(project).map(({ name }) => name));

export function tilesView() {
  const view = element("p", { class: "hint wide" });
  watchProject((project) => {
    const layers = layersOf(project);
    const { tiles = [] } = layers.find(({ name }) => name === project.job.layer) ?? layers[0] ?? {};
    const listed = tiles.map(([tile, count]) => `${tile} (${count})`).join(", ");
    fill(view, listed && `Check the walls on the floor. The tiles, with their counts: ${listed}.`);
  });
  return view;
}

export const groupView = () =>
  namesView("group_by", "One plan for all", () => state.table?.header.cells.filter(Boolean) ?? []);

export function drawingSizeView() {
  const sides = ["Columns", "Rows"].map((label) =>
    element("input", {
      id: `drawing-${label}`,
      type: "number",
      min: 1,
      max: LONGEST_SIDE,
      onchange,
    }),
  );
  function onchange() {
    const rows = state.project && rowsOf(state.project.job);
    const [width, height] = sides.map(({ valueAsNumber }) =>
      Math.min(LONGEST_SIDE, Math.max(1, Math.round(valueAsNumber))),
    );
    if (rows)
      setKeys({ map: { rows: resized(rows, width || rows[0].length, height || rows.length) } });
  }
  watch(
    ({ project }) => [project?.job.map],
    ({ project }) => {
      const rows = (project && rowsOf(project.job)) ?? [];
      sides[0].value = String(rows[0]?.length ?? "");
      sides[1].value = String(rows.length);
    },
  );
  return sides.map((side) =>
    element(
      "div",
      { class: "field" },
      element("label", { for: side.id }, side.id.split("-")[1]),
      side,
    ),
  );
}

export function filesView() {
  const list = element("ul", { class: "files", "aria-label": "Files" });
  watch(
    ({ project }) => [project?.files],
    ({ project }) => {
      const items = (project?.files ?? []).map((file) => {
        const remove = () => {
          const now = state.project;
          if (!now) return;
          const keys = Object.keys(LISTS).filter((key) => now.job[key] === file.name);
          const job = keys.reduce(
            (own, key) =>
              key === "map"
                ? sources.withMap(own, null)
                : sources.withTable(own, key === "bins" ? key : "targets", null),
            now.job,
          );
          change({ ...now, job, files: now.files.filter((own) => own !== file) });
          document.getElementById(idOf("map"))?.focus();
        };
        const cross = button("×", remove, { class: "quiet", "aria-label": `Remove ${file.name}` });
        return element("li", {}, element("span", { title: file.name }, file.name), cross);
      });
      fill(list, ...items);
    },
  );
  return list;
}
