// The library's messages, in the page's own words for the keys that they mention.

/** @import {Child} from "./dom.js" */
import { button } from "./dom.js";
import { Failure } from "./engine/engine.js";
import { fieldNamed } from "./settings/fields.js";
import { reveal } from "./settings/reveal.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: no user's text in a message has these.
export const MENTION = /\u0001([^=]*)=([^\u0002]*)\u0002/g;

/** Keys and mentions that have no field of their own. @type {Record<string, string>} */
const STANDS_FOR = {
  sheet: "map",
  matrix: "map",
  targets_sheet: "targets",
  bins_sheet: "bins",
  walls: "wall_tiles",
  "read_targets(encoding)": "targets_encoding",
};

const OUT_OF_MEMORY =
  "This job needs more memory than the browser gives a page. Nothing that you entered is lost: " +
  "make the job smaller, or save it and plan it with the command.";

/** The key whose field stands for this name; empty if there is none. @param {string} name */
export const keyFor = (name) =>
  fieldNamed(STANDS_FOR[name] ?? name) ? (STANDS_FOR[name] ?? name) : "";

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
