// Which file, or which sheet of a workbook, gives the job its floor, its stops or its bins.

/** @import {Job, Table, Use} from "../engine/messages.js" */
/** @import {Project, SourceFile} from "./project.js" */

import { reader } from "../engine/reader.js";
import {
  fileNamed,
  isObject,
  MAP_FILE_KEYS,
  mapKeysOf,
  only,
  withKeys,
  without,
} from "./project.js";

/**
 * @typedef {{file: SourceFile, sheet?: string, use: Use, weight?: number, isSure?: boolean}} Source
 * @typedef {"map" | "targets" | "bins"} SourceKey
 */

const MOST_WALL_TILES = 20;
const PLACE_ROLES = ["location", "x", "y", "z"];

/** @param {SourceKey} key */
export const sheetKeyOf = (key) => (key === "map" ? "sheet" : `${key}_sheet`);

/** @param {SourceFile[]} files @returns {Source[]} */
export const sourcesIn = (files) =>
  files.flatMap((file) => {
    const { sheets, use, weight, isSure } = file.survey;
    return (sheets ?? [{ name: undefined, use, weight, isSure }]).map(({ name, ...own }) => ({
      file,
      sheet: name,
      ...own,
    }));
  });

/** @param {Job} job @param {?Source} source @returns {Job} */
export function withMap(job, source) {
  // A newer copy of the same file is read in the same way.
  if (source && job.map === source.file.name && job.sheet === source.sheet) return job;
  const { layers = [], objects = [] } = source?.file.survey ?? {};
  const layer = layers.find(({ name }) => /wall|colli/i.test(name)) ?? layers.at(0);
  // So that a level is seen at once, its commonest tile is taken for floor, or else its gaps are.
  const tiles = layer?.tiles.map(([tile]) => tile) ?? [];
  const floor = layers.length > 1 && tiles.includes(0) ? 0 : tiles[0];
  const walls = tiles.filter((tile) => tile !== floor).sort((a, b) => a - b);
  const listsWalls = walls.length > 0 && walls.length <= MOST_WALL_TILES;
  return withKeys(without(job, [...MAP_FILE_KEYS, "matrix"]), {
    map: source?.file.name,
    sheet: source?.sheet,
    format: source?.use === "tiles" && !source.sheet ? "tiles" : undefined,
    layer: layers.length > 1 ? layer?.name : undefined,
    wall_tiles: listsWalls ? [walls.join(",")] : undefined,
    floor_tiles: layer && !listsWalls ? [String(floor ?? 0)] : undefined,
    objects: job.targets ? undefined : objects[0],
  });
}

/** @param {Project} project @param {"targets" | "bins"} key @param {number[]} [lines] */
export function tableOf({ job, files }, key, lines = []) {
  const bins = key === "targets" ? only(job, ["bins", "bins_sheet", "columns"]) : {};
  return reader.ask("table", { job, floor: { ...mapKeysOf(job), ...bins }, key, lines }, files);
}

/** Keeps or renews the matches that were made, and matches the places. A new rule is left for the
 * user to accept, since it changes the problem. @param {Job} job @param {Table} table */
function withPlaceColumns(job, { header, likely, needsLevels }) {
  const headers = header.cells.map((cell) => cell.toLowerCase());
  const holds = (/** @type {unknown} */ name) => headers.includes(String(name).toLowerCase());
  const matched = Object.entries(isObject(job.columns) ? job.columns : {});
  const columns = Object.fromEntries(matched.filter(([, name]) => name === "" || holds(name)));
  for (const [role] of matched) {
    if (!(role in columns) && likely[role] && !PLACE_ROLES.includes(role))
      columns[role] = likely[role];
  }
  const isOwnName = (/** @type {string} */ role) => likely[role]?.toLowerCase() === role;
  const hasPlaces = PLACE_ROLES.some((role) => columns[role]);
  const roles = likely.x && likely.y && !job.bins ? ["x", "y", "z"] : ["location"];
  for (const role of hasPlaces ? [] : roles) {
    if (likely[role] && !isOwnName(role)) columns[role] = likely[role];
  }
  return withKeys(job, {
    columns: Object.keys(columns).length > 0 ? columns : undefined,
    group_by: [job.group_by].flat().every(holds) ? job.group_by : undefined,
    levels: needsLevels || job.levels,
  });
}

/** Matches the columns of the stops' table afresh. @param {Project} project @returns {Promise<Job>} */
export async function withColumnsMatched(project) {
  const { job } = project;
  const use = fileNamed(project, job.targets)?.survey.use;
  if (!use || use === "waypoints")
    return without(job, ["group_by", ...(job.bins ? [] : ["columns"])]);
  // A table that cannot be read yet says so beside its file.
  return tableOf(project, "targets").then(
    (table) => withPlaceColumns(job, table),
    () => job,
  );
}

/** @param {Job} job @param {"targets" | "bins"} key @param {?Source} source */
export const withTable = (job, key, source) =>
  withKeys(job, {
    [key]: source?.file.name,
    [sheetKeyOf(key)]: source?.sheet,
    objects: source && key === "targets" ? undefined : job.objects,
    targets_encoding: !source && key === "targets" ? undefined : job.targets_encoding,
  });
