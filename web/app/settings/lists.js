// The lists of a job that are typed as rows: its agents, links and stops.

/** @import {Job} from "../engine/messages.js" */
/** @import {Field} from "./fields.js" */

import { agentsKey, agentsOf, isObject, listOf, withKeys } from "../project/project.js";
import { ROLES } from "./fields.js";

/**
 * @typedef {object} List
 * @property {string} key
 * @property {string} noun
 * @property {number} first The number of the first row, as plans count.
 * @property {boolean} [allowsBlank] A row that says nothing is an item all the same.
 * @property {Record<string, Field>} columns
 * @property {(job: Job) => Job[]} read
 * @property {(job: Job, items: Job[]) => Job} write
 */

/** @type {List} */
export const AGENTS = {
  key: "agents",
  noun: "picker or robot",
  first: 0,
  allowsBlank: true,
  columns: {
    start: { label: "Start", kind: "place" },
    end: { label: "Finish", kind: "place" },
    shift: { label: "Shift", kind: "shift" },
    capacity: { label: "Most load", kind: "number" },
    orders_per_trip: { label: "Orders", kind: "number" },
    range: { label: "Longest trip", kind: "number" },
  },
  read: agentsOf,
  write: (job, agents) => withKeys(job, { agents: agentsKey(agents) }),
};

/** @type {List} */
export const LINKS = {
  key: "links",
  noun: "link",
  first: 1,
  columns: {
    from: { label: "From", kind: "place" },
    to: { label: "To", kind: "place" },
    cost: { label: "Cost", kind: "number", blank: "1" },
    oneWay: { label: "One way", kind: "flag" },
  },
  read: (job) =>
    listOf(job.links)
      .filter(isObject)
      .map(({ both, ...link }) => withKeys(link, { oneWay: both === false || undefined })),
  write(job, items) {
    const links = items.map(({ oneWay, ...link }) => (oneWay ? { ...link, both: false } : link));
    return withKeys(job, { links: links.length > 0 ? links : undefined });
  },
};

/** @param {unknown} target @returns {Job} */
function withPlaceAt(target) {
  if (!isObject(target)) return { at: target };
  const { location, ...rest } = target;
  return withKeys(rest, { at: rest.at ?? location });
}

/** @type {List} */
export const STOPS = {
  key: "targets",
  noun: "stop",
  first: 1,
  columns: {
    at: { label: "Place", kind: "place" },
    name: { label: ROLES.name, kind: "text" },
    load: { label: ROLES.load, kind: "number", blank: "1" },
    earliest: { label: ROLES.earliest, kind: "time" },
    latest: { label: ROLES.latest, kind: "time" },
    service: { label: ROLES.service, kind: "time" },
    prize: { label: ROLES.prize, kind: "number" },
    order: { label: ROLES.order, kind: "text" },
    to: { label: ROLES.to, kind: "place" },
  },
  read: (job) => listOf(job.targets).map(withPlaceAt),
  write: (job, stops) =>
    withKeys(job, {
      targets: stops.map((stop) => (stop.at && Object.keys(stop).length === 1 ? stop.at : stop)),
    }),
};
