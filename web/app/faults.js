// Finds the field, and the row, that a message of the library's is about.

/** @import {Project} from "./project/project.js" */
import { Failure } from "./engine/engine.js";
import { keyFor, MENTION, plainTextOf } from "./wording.js";

/**
 * @typedef {object} Fault
 * @property {string} text It may hold mentions.
 * @property {string} [key] Of the field that it stands beside.
 * @property {number} [line] In the table of stops.
 * @property {boolean} [mayPass] The job is sound, so it may be tried again as it is.
 */

/** It shows what to type, and here there are lists. */
const EXAMPLE_OF_COLUMNS = /, as in .columns=location=Bin./;

/** Words by which a message shows its subject. @type {[RegExp, string][]} */
const SUBJECTS = [
  [/^targets? \d/, "targets"],
  [/^agent \d/, "agents"],
  [/^link \d|^links /, "links"],
  [/to group by/, "group_by"],
  [/needs? a depot|^(the )?depot/, "depots"],
  [/^the start/, "start"],
  [/^the end/, "end"],
  [/\bshift\b/, "shift"],
];

/** A file's fault that mentions one of these stands beside it. */
const MEND_A_FILE = ["columns", "layer", "objects", "wall_tiles", "floor_tiles", "tile_costs"];

/** @param {string} text @param {Project} project @returns {Fault} */
function located(text, { job }) {
  const [heading = "", name = "", item] = /^(\w+)([[.][^:]*)?: /.exec(text) ?? [];
  const mentions = [...text.matchAll(MENTION)].map((mention) => keyFor(mention[1]));
  const byFile = ["targets", "map", "bins"].find((key) => text.startsWith(`${job[key]}: `));
  const headed = keyFor(name) || byFile;
  if (!headed) {
    const key = SUBJECTS.find(([words]) => words.test(text))?.[1] ?? mentions.find(Boolean);
    return { key, text: text.replace(new RegExp(`^${MENTION.source}: `), "") };
  }
  const index = /^\[(\d+)\]/.exec(item ?? "");
  const rest = text.slice(keyFor(name) ? heading.length : 0);
  const line = headed === "targets" ? /(?:^|: )line (\d+): /.exec(rest)?.[1] : undefined;
  return {
    key: mentions.find((key) => MEND_A_FILE.includes(key)) ?? headed,
    text: index
      ? `number ${Number(index[1]) + 1}: ${rest}`
      : rest.replace(/: line (\d)/, ": row $1"),
    line: line ? Number(line) : undefined,
  };
}

/** @param {unknown} error @param {Project} project @returns {Fault} */
export function faultOf(error, project) {
  if (!(error instanceof Failure) || error.kind !== "input") {
    return { text: plainTextOf(error), mayPass: true };
  }
  const fault = located(error.message.replace(EXAMPLE_OF_COLUMNS, ""), project);
  const missing = error.missed.find((name) => name !== "" && error.message.includes(name));
  return missing ? { key: fault.key, text: `This needs the file ${missing}. Add it too.` } : fault;
}
