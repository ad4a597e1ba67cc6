// The library's messages, put beside what they are about and into the page's own words.

/** @import {Child} from "./dom.js" */
/** @import {Project} from "./project/project.js" */
import { button } from "./dom.js";
import { Failure } from "./engine/engine.js";
import { fieldNamed } from "./settings/fields.js";
import { reveal } from "./settings/reveal.js";

/**
 * @typedef {object} Fault
 * @property {string} text It may hold mentions.
 * @property {string} [key] Of the field that it stands beside.
 * @property {number} [line] In the table of stops.
 * @property {boolean} [mayPass] The job is sound, so it may be tried again as it is.
 */

// biome-ignore lint/suspicious/noControlCharactersInRegex: no user's text in a message has these.
const MENTION = /\u0001([^=]*)=([^\u0002]*)\u0002/g;

/** It shows what to type, and here there are lists. */
const EXAMPLE_OF_COLUMNS = /, as in .columns=location=Bin./;

/** Keys and mentions that have no field of their own. @type {Record<string, string>} */
const STANDS_FOR = {
  sheet: "map",
  matrix: "map",
  targets_sheet: "targets",
  bins_sheet: "bins",
  walls: "wall_tiles",
  "read_targets(encoding)": "targets_encoding",
};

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

const OUT_OF_MEMORY =
  "This job needs more memory than the browser gives a page. Nothing that you entered is lost: " +
  "make the job smaller, or save it and plan it with the command.";

/** @param {string} name */
const keyFor = (name) => (fieldNamed(STANDS_FOR[name] ?? name) ? (STANDS_FOR[name] ?? name) : "");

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

/** @param {string} name @param {string} value */
function labelOf(name, value) {
  const field = fieldNamed(keyFor(name));
  if (!field) return name;
  if (value === "" || value === "true" || name === "columns") return `“${field.label}”`;
  return `“${field.label}: ${field.choices?.[value] ?? (value === "false" ? "off" : value)}”`;
}

/** @param {string} text */
const asSentence = (text) =>
  text.replace(/^[a-z]+(?=[ ,])/, (it) => it[0].toUpperCase() + it.slice(1));

/** Each mention becomes a link to its field. @param {string} text @returns {Child[]} */
export function worded(text) {
  const parts = asSentence(text).split(MENTION);
  return parts.map((part, k) => {
    if (k % 3 !== 1) return k % 3 === 0 && part;
    const [label, key] = [labelOf(part, parts[k + 1]), keyFor(part)];
    return key ? button(label, () => reveal(key), { class: "link" }) : label;
  });
}

/** @param {unknown} error */
export function plainTextOf(error) {
  if (!(error instanceof Failure)) return error instanceof Error ? error.message : String(error);
  if (error.kind === "memory") return OUT_OF_MEMORY;
  if (error.kind === "input") return plainly(error.message);
  return `gridtour has failed by a fault of its own (${error.message}). Your job is kept.`;
}

/** @param {string} text */
export const plainly = (text) =>
  asSentence(text).replace(MENTION, (_, name, value) => labelOf(name, value));
