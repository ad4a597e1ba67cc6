// A project is a job file's keys, and the files that they name.

/** @import {Job, NamedBlob, Survey} from "../engine/messages.js" */

/**
 * @typedef {NamedBlob & {survey: Survey}} SourceFile
 *
 * @typedef {object} Project
 * @property {string} id
 * @property {string} title
 * @property {Job} job
 * @property {SourceFile[]} files
 * @property {boolean} [isExample] Until it is changed.
 */

/** The keys that say how the map's file is read. */
export const MAP_FILE_KEYS = [
  "format",
  "sheet",
  "layer",
  "objects",
  "wall_tiles",
  "floor_tiles",
  "tile_costs",
];

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/** @param {string} title @param {Job} [job] @returns {Project} */
export const newProject = (title, job = {}) => ({
  id: newId(),
  title,
  job: { ...job, compare: job.compare ?? true },
  files: [],
});

/** @param {unknown} value @returns {value is Job} */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} value @returns {unknown[]} */
export const listOf = (value) => (Array.isArray(value) ? value : []);

/** A copy in which these keys are set, or gone if they are undefined.
 * @param {Job} job @param {Job} keys @returns {Job} */
export const withKeys = (job, keys) =>
  Object.fromEntries(Object.entries({ ...job, ...keys }).filter(([, it]) => it !== undefined));

/** @param {Job} job @param {string[]} names @returns {Job} */
export const only = (job, names) =>
  withKeys({}, Object.fromEntries(names.map((name) => [name, job[name]])));

/** @param {Job} job @param {string[]} names @returns {Job} */
export const without = (job, names) =>
  withKeys(job, Object.fromEntries(names.map((name) => [name, undefined])));

/** @param {Job} job */
export const mapKeysOf = (job) => only(job, ["map", "encoding", ...MAP_FILE_KEYS]);

/** @param {Project} project @param {unknown} name */
export const fileNamed = (project, name) => project.files.find((file) => file.name === name);

/** The map's rows, if it is a drawing. @param {Job} job */
export const rowsOf = (job) =>
  isObject(job.map) && Array.isArray(job.map.rows) ? job.map.rows.map(String) : null;

/** One object for each agent. @param {Job} job @returns {Job[]} */
export function agentsOf(job) {
  const MOST = 10_000;
  if (Array.isArray(job.agents)) return job.agents.map((agent) => (isObject(agent) ? agent : {}));
  return Array.from({ length: Math.min(Math.max(1, Number(job.agents) || 1), MOST) }, () => ({}));
}

/** The value of the key `agents`: a count, if that says it all. @param {Job[]} agents */
export function agentsKey(agents) {
  if (agents.some((agent) => Object.keys(agent).length > 0)) return agents;
  return agents.length > 1 ? agents.length : undefined;
}

/** As a job file, with a key on each line. @param {Job} job */
export function jobText(job) {
  /** @type {(items: unknown[]) => string} */
  const lines = (items) => `[\n${items.map((it) => `    ${JSON.stringify(it)}`).join(",\n")}\n  ]`;
  /** @type {(key: string, value: unknown) => string} */
  const textOf = (key, value) => {
    const rows = key === "map" ? rowsOf(job) : null;
    if (rows) return `{"rows": ${lines(rows)}}`;
    const isLong = listOf(value).some((item) => typeof item === "object");
    return isLong ? lines(listOf(value)) : JSON.stringify(value);
  };
  const keys = Object.entries(job).map(
    ([key, it]) => `  ${JSON.stringify(key)}: ${textOf(key, it)}`,
  );
  return `{\n${keys.join(",\n")}\n}\n`;
}
