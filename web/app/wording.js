// The library's messages, in the page's own words for the keys that they mention.

/** @import {Unserved} from "./engine/messages.js" */
/** @import {Child} from "./dom.js" */

import { button } from "./dom.js";
import { Failure } from "./engine/engine.js";
import { setKeys } from "./project/history.js";
import { fieldNamed } from "./settings/fields.js";
import { reveal } from "./settings/reveal.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: no user's text in a message has these.
export const MENTION = /\u0001([^=]*)=([^\u0002]*)\u0002/g;

/** @param {string} name @param {string} [value] */
export const mention = (name, value = "") => `\u0001${name}=${value}\u0002`;

/** Advice on what to type in a file or a shell, where the page has lists. @type {[RegExp, string][]} */
const REWORDINGS = [
  [/, as in .columns=location=Bin./, ""],
  [
    /save the file as UTF-8, or name its encoding.*read_targets\(encoding\)=./,
    `if Excel saved it, try ${mention("encoding", "windows-1252")}, or choose the ${mention("targets_encoding")}`,
  ],
  [/a target needs just one of "at".*/, "it needs a place"],
  [/^(given|nearest)( and nearest)? found no plan that/, "a simple method found no plan that"],
  [/is not from 1e-12 to the limit of 1e\+12/, "must be above 0, and at most a million million"],
  [/, but found the text ""$/, ""],
  // Outside quotation marks, which hold the user's own words.
  [/(?<=^| )target (\d+)(?=[^"]*("[^"]*"[^"]*)*$)/g, "stop #$1"],
  [/(?<=^| )target(s?)(?=$|[ ,;:'])(?=[^"]*("[^"]*"[^"]*)*$)/g, "stop$1"],
];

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
function asSentence(text) {
  return REWORDINGS.reduce((own, [words, ours]) => own.replace(words, ours), text)
    .replace(/stop #(\d+)/g, (_, index) => `stop ${Number(index) + 1}`)
    .replace(/^[a-z]+(?=[ ,])/, (word) => word[0].toUpperCase() + word.slice(1));
}

/** Each mention becomes a link to its field. One that names a choice also makes it.
 * @param {string} text @returns {Child[]} */
export function worded(text) {
  const parts = asSentence(text).split(MENTION);
  return parts.map((part, k) => {
    if (k % 3 !== 1) return k % 3 === 0 && part;
    const [key, value] = [keyFor(part), parts[k + 1]];
    const follow = () => {
      if (fieldNamed(key)?.choices?.[value]) setKeys({ [key]: value });
      reveal(key);
    };
    return key ? button(labelOf(part, value), follow, { class: "link" }) : labelOf(part, value);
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

/** By the library's words for them. @type {Record<string, string>} */
const REASONS = {
  "outside the map": "It is outside the floor",
  "on a wall": "It is on a wall",
  "cut off": "No way leads to it",
  "unknown name": "The floor has no bin of this name",
  "too heavy": "It is more than a cart holds",
  "does not fit": "It does not fit with the rules and the other stops",
};

/** @param {Unserved} stop */
export const unservedText = ({ reason, hint }) =>
  `${REASONS[reason] ?? reason}${hint ? `; ${hint}` : ""}`;
