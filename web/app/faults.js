// Finds the field, and the row, that a message of the library's is about.

/** @import {Project} from "./project/project.js" */

import { Failure } from "./engine/engine.js";
import { keyFor, MENTION, plainTextOf } from "./wording.js";

/**
 * @typedef {object} Fault
 * @property {string} text It may hold mentions.
 * @property {string} [key] Of the field that it stands beside.
 * @property {number} [item] Its index in the list of that key.
 * @property {number} [line] In the table of stops.
 * @property {boolean} [mayPass] The job is sound, so it may be tried again as it is.
 */

/** Words by which a message shows its subject. @type {[RegExp, string][]} */
const SUBJECTS = [
  [/^targets? \d/, "targets"],
  [/^links /, "links"],
  [/to group by/, "group_by"],
  [/needs? a depot|^(the )?depot/, "depots"],
  [/^the start/, "start"],
  [/^the end/, "end"],
  [/\bshift\b/, "shift"],
];

/** The keys whose items each have a row. */
const LISTS = ["targets", "agents", "links"];

/** A file's fault that mentions one of these stands beside it. */
const MEND_A_FILE = ["columns", "layer", "objects", "wall_tiles", "floor_tiles", "tile_costs"];

/** @param {string} text @param {Project} project @returns {Fault} */
function located(text, { job }) {
  const [numbered = "", noun, number] = /^(target|agent|link) (\d+)(?:: |'s )/.exec(text) ?? [];
  if (Array.isArray(job[`${noun}s`])) {
    const opening = numbered.endsWith("'s ") ? "its " : "";
    return { key: `${noun}s`, item: Number(number), text: opening + text.slice(numbered.length) };
  }
  const [heading = "", name = "", index] = /^(\w+)(?:\[(\d+)\])?(?:[[.]\S*)?: /.exec(text) ?? [];
  const mentions = [...text.matchAll(MENTION)].map((mention) => keyFor(mention[1]));
  const byFile = ["targets", "map", "bins"].find((key) => text.startsWith(`${job[key]}: `));
  const headed = byFile ?? keyFor(name);
  if (!headed) {
    const key = SUBJECTS.find(([words]) => words.test(text))?.[1] ?? mentions.find(Boolean);
    return { key, text: text.replace(new RegExp(`^${MENTION.source}: `), "") };
  }
  const rest = text.slice(byFile ? 0 : heading.length);
  const line = headed === "targets" ? /(?:^|: )line (\d+): /.exec(rest)?.[1] : undefined;
  return {
    key: mentions.find((key) => MEND_A_FILE.includes(key)) ?? headed,
    text: rest.replace(/: line (\d)/, ": row $1"),
    item: index && LISTS.includes(headed) ? Number(index) : undefined,
    line: line ? Number(line) : undefined,
  };
}

/** @param {unknown} error @param {Project} project @returns {Fault} */
export function faultOf(error, project) {
  if (!(error instanceof Failure) || error.kind !== "input") {
    return { text: plainTextOf(error), mayPass: true };
  }
  const fault = located(error.message, project);
  const missing = error.missed.find((name) => name !== "" && error.message.includes(name));
  return missing ? { key: fault.key, text: `This needs the file ${missing}. Add it too.` } : fault;
}
