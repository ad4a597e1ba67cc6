// The command that plans the same job.

/** @import {Description, Job} from "../engine/messages.js" */

import { isObject, listOf } from "./project.js";

const MOST_TARGETS = 12;

/** Double quotation marks suit Windows and Unix alike, unless a shell would expand what is inside.
 * @param {string} word */
function quoted(word) {
  if (/^[\w.,:=/+@-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** @param {unknown} value */
const isPlain = (value) => ["string", "number"].includes(typeof value);
/** @param {unknown} value */
const isPlace = (value) => isPlain(value) || (Array.isArray(value) && value.every(isPlain));

/** The values that the option is given, once each; null if only a job file can say it.
 * @param {string} key @param {unknown} value @returns {?string[]} */
function valuesOf(key, value) {
  if (isPlain(value)) return [String(value)];
  if (key === "start" || key === "end") return isPlace(value) ? [String(value)] : null;
  if ((key === "columns" || key === "tile_costs") && isObject(value)) {
    return Object.entries(value).map(([name, own]) => `${name}=${own}`);
  }
  const repeats = ["depots", "targets", "group_by", "wall_tiles", "floor_tiles"].includes(key);
  const items = listOf(value);
  // An empty list overrules the map's own places, as no option does.
  const fits = items.length > 0 && (key !== "targets" || items.length <= MOST_TARGETS);
  return repeats && fits && items.every(isPlace) ? items.map(String) : null;
}

/** Null if the job needs its file. @param {Job} job @param {Description["options"]} options */
export function commandLine({ map, $schema, version, ...rest }, options) {
  if (map !== undefined && typeof map !== "string") return null;
  const words = ["gridtour", "solve", ...(map ? [map.replace(/^-/, "./-")] : [])];
  for (const [key, value] of Object.entries(rest)) {
    const option = key === "targets" && Array.isArray(value) ? "--target" : options[key];
    if (!option) return null;
    if (value === true) words.push(option);
    if (typeof value === "boolean" || value === null) continue;
    const values = valuesOf(key, value);
    if (!values) return null;
    words.push(...values.flatMap((own) => [option, own]));
  }
  return words.map(quoted).join(" ");
}
