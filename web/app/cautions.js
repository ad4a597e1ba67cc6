// Settings that are allowed, but that do not mean what they seem to until a column is matched.

/** @import {State} from "./store.js" */

import { mention } from "./wording.js";

/** @type {Record<string, {role: string, effect: string}>} */
const NEEDS = {
  capacity: { role: "load", effect: "No column gives the load, so each row counts as 1" },
  orders_per_trip: { role: "order", effect: "No column gives the order, so this has no effect" },
};

/** Empty if all is well. @param {string} key @param {State} state */
export function cautionFor(key, { project, table }) {
  const need = NEEDS[key];
  const isLacking = need && table && project?.job[key] !== undefined && !table.read[need.role];
  return isLacking ? `${need.effect}; see ${mention("columns")}.` : "";
}

/** @param {State} state */
export const allCautions = (state) =>
  Object.keys(NEEDS)
    .filter((key) => cautionFor(key, state))
    .map((key) => `${mention(key)}: ${cautionFor(key, state)}`);
