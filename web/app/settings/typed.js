// Between what is typed into a field and a job file's value. What is not understood here is passed
// on as text, for the library to read or to refuse.

/** @import {Field} from "./fields.js" */

import { isObject } from "../project/project.js";

/** @typedef {{value: (text: string) => unknown, text: (value: unknown) => string}} Conversion */

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?$/i;

/** "1,5" is a number, but "1,500" could be two different ones. @param {string} text */
function numberIn(text) {
  const pointed = text.replace(/^(\d+),(\d\d?)$/, "$1.$2");
  return NUMBER.test(pointed) ? Number(pointed) : text;
}

/** @param {string} text @param {string} separator */
const partsOf = (text, separator) =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

/** @param {string} text */
function placeIn(text) {
  const parts = text.split(",").map((part) => part.trim());
  return parts.length > 1 && parts.every((part) => NUMBER.test(part)) ? parts.map(Number) : text;
}

/** @param {unknown} value */
const plain = (value) => (isObject(value) ? JSON.stringify(value) : String(value));

/** @param {string} separator @returns {Conversion["text"]} */
const joined = (separator) => (value) =>
  Array.isArray(value) ? value.map((item) => plain(item ?? "")).join(separator) : plain(value);

/** @type {Partial<Record<Field["kind"], Conversion>>} */
const CONVERSIONS = {
  number: { value: numberIn, text: plain },
  time: { value: numberIn, text: plain },
  place: { value: placeIn, text: plain },
  places: { value: (text) => partsOf(text, ";").map(placeIn), text: joined("; ") },
  // Nobody means seconds by 6-14.
  shift: {
    value: (text) => text.replace(/^(\d\d?) *[-–] *(\d\d?)$/, "$1:00-$2:00"),
    text: joined("-"),
  },
  tiles: { value: (text) => partsOf(text, ";"), text: joined("; ") },
  costs: {
    value: (text) =>
      Object.fromEntries(
        partsOf(text, ";")
          .map((pair) => partsOf(pair, "="))
          .map(([tiles = "", cost = ""]) => [tiles, numberIn(cost)]),
      ),
    text: (value) =>
      Object.entries(isObject(value) ? value : {})
        .map((pair) => pair.join("="))
        .join("; "),
  },
};

/** Undefined for an empty field. @param {Field["kind"]} kind @param {string} text */
export function valueTyped(kind, text) {
  const own = text.trim();
  return own === "" ? undefined : (CONVERSIONS[kind]?.value(own) ?? own);
}

/** @param {Field["kind"]} kind @param {unknown} value */
export const textFor = (kind, value) =>
  value === undefined || value === null ? "" : (CONVERSIONS[kind]?.text ?? plain)(value);
