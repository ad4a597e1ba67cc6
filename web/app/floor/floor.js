// A job's map as a letter for each cell: see web/engine/floor.cpp.

/** @import {Bytes, FloorFacts, Job} from "../engine/messages.js" */
/** @import {Project} from "../project/project.js" */

import { reader } from "../engine/reader.js";
import { mapKeysOf, only } from "../project/project.js";

/**
 * @typedef {[x: number, y: number]} Cell
 *
 * @typedef {object} FloorCells
 * @property {Bytes} cells As the job's agents meet them.
 * @property {Bytes} [letters] The map as a text map's letters, if it can be drawn on.
 * @property {Map<number, string>} binAt By a cell's index.
 * @property {string} source The job's key `map`, as JSON.
 *
 * @typedef {FloorFacts & FloorCells} Floor
 */

const TRAVEL_KEYS = ["unknown", "clearance", "inflation", "keep_out", "speed_mask"];

/** @param {Job} job */
export const floorKeysOf = (job) => ({ job: mapKeysOf(job), travel: only(job, TRAVEL_KEYS) });

/** Null if the job has no map. @param {Project} project @returns {Promise<?Floor>} */
export async function floorOf({ job, files }) {
  const { floor, attachments } = await reader.ask("floor", floorKeysOf(job), files);
  if (!floor) return null;
  const binAt = new Map(floor.bins.map(([x, y, name]) => [y * floor.width + x, name]));
  return { ...floor, ...attachments, binAt, source: JSON.stringify(job.map) };
}

/** @param {Floor} floor @param {Cell} cell */
export const contains = ({ width, height }, [x, y]) => x >= 0 && y >= 0 && x < width && y < height;

/** @param {Floor} floor @param {Cell} cell */
export const indexOf = ({ width }, [x, y]) => y * width + x;

/** What a job calls the cell: a bin's name, or a position. @param {Floor} floor @param {Cell} cell */
export function placeAt(floor, cell) {
  const centre = cell.map((own, k) => floor.origin[k] + (own + 0.5) * floor.step[k]);
  return floor.binAt.get(indexOf(floor, cell)) ?? centre.map((own) => Number(own.toFixed(4)));
}

/** @param {Floor} floor @param {unknown} place @param {Cell} cell
 * @param {number} [reach] How many cells away still counts, since a mark may cover many. */
export function isAt(floor, place, cell, reach = 0) {
  if (typeof place === "string") {
    return floor.binAt.get(indexOf(floor, cell))?.toLowerCase() === place.toLowerCase();
  }
  if (!Array.isArray(place)) return false;
  const own = cell.map((_, k) => Math.floor((place[k] - floor.origin[k]) / floor.step[k]));
  return own.every((index, k) => Math.abs(index - cell[k]) <= reach);
}
