// What each tool makes of a job.

/** @import {Bytes, Job} from "../engine/messages.js" */
/** @import {Cell, Floor} from "./floor.js" */

import * as jobs from "../project/project.js";
import { indexOf, isAt, placeAt } from "./floor.js";

const { agentsKey, agentsOf, isObject, listOf, rowsOf, withKeys, without } = jobs;

/** @param {string[]} rows @param {number} width @param {number} height */
export const resized = (rows, width, height) =>
  Array.from({ length: height }, (_, y) => (rows[y] ?? "").slice(0, width).padEnd(width, "."));

/** @param {Job} job @param {Floor} floor */
const isReadFrom = (job, floor) => JSON.stringify(job.map) === floor.source;

/** A copy to paint on; null if the map is more than letters can say. @param {Job} job
 * @param {Floor} floor */
export function lettersOf(job, floor) {
  if (isReadFrom(job, floor)) return floor.letters?.slice() ?? null;
  // The last stroke has not been read back yet.
  const letters = new TextEncoder().encode(rowsOf(job)?.join(""));
  return letters.length === floor.cells.length ? letters : null;
}

/** The places that the map's file gives become the job's own, so that they can be changed.
 * @param {Job} job @param {Floor} floor */
function withOwnPlaces(job, floor) {
  if (!isReadFrom(job, floor)) return job;
  return without({ ...floor.places, ...job }, ["objects"]);
}

/** The job on a drawing of these letters. @param {Job} job @param {Floor} floor @param {Bytes} letters */
export function withLetters(job, floor, letters) {
  const text = new TextDecoder().decode(letters);
  const { width, height } = floor;
  const rows = Array.from({ length: height }, (_, y) => text.slice(y * width, (y + 1) * width));
  const moves = job.moves ?? (floor.moves === "four" ? undefined : floor.moves);
  return withKeys(without(withOwnPlaces(job, floor), jobs.MAP_FILE_KEYS), { map: { rows }, moves });
}

/** @param {unknown} target */
const placeOf = (target) => (isObject(target) ? (target.at ?? target.location) : target);

/** The job less all that stands on these cells. @param {Job} given @param {Floor} floor
 * @param {Cell[]} cells @param {number} reach */
export function withoutPlaces(given, floor, cells, reach) {
  const job = withOwnPlaces(given, floor);
  const isHit = (/** @type {unknown} */ place) =>
    cells.some((cell) => isAt(floor, place, cell, reach));
  /** @type {Job} */
  const keys = {};
  for (const key of ["start", "end"]) {
    if (isHit(job[key])) keys[key] = undefined;
  }
  for (const key of ["targets", "depots"]) {
    const kept = listOf(job[key]).filter((item) => !isHit(placeOf(item)));
    if (kept.length < listOf(job[key]).length) keys[key] = kept;
  }
  const agents = agentsOf(job).filter(({ start }) => !isHit(start));
  if (agents.length < agentsOf(job).length) keys.agents = agentsKey(agents);
  return Object.keys(keys).length > 0 ? withKeys(job, keys) : given;
}

/** @typedef {"start" | "agent" | "depot" | "stop"} Placing */

/** A depot or a stop that is there already is taken away.
 * @param {Job} given @param {Floor} floor @param {Placing} what @param {Cell} cell
 * @param {number} reach */
export function withPlace(given, floor, what, cell, reach) {
  const job = withOwnPlaces(given, floor);
  const place = placeAt(floor, cell);
  if (what === "start" || (what === "agent" && !job.start && !job.agents)) {
    return withKeys(job, { start: place });
  }
  if (what === "agent") return withKeys(job, { agents: [...agentsOf(job), { start: place }] });
  const key = what === "depot" ? "depots" : "targets";
  const items = listOf(job[key]);
  const others = items.filter((item) => !isAt(floor, placeOf(item), cell, reach));
  return withKeys(job, { [key]: others.length < items.length ? others : [...items, place] });
}

const ARROWS = ">v<^";

/** The arrow from one cell to its neighbour. @param {Cell} from @param {Cell} to */
export const arrowBetween = ([x, y], [toX, toY]) =>
  toX === x ? (toY > y ? "v" : "^") : toX > x ? ">" : "<";

/** A quarter turn on from the cell's own arrow. @param {Bytes} letters @param {Floor} floor
 * @param {Cell} cell */
export const nextArrow = (letters, floor, cell) =>
  ARROWS[(ARROWS.indexOf(String.fromCharCode(letters[indexOf(floor, cell)])) + 1) % ARROWS.length];

/** The cells after `from`, up to `to`, each beside the last. @param {Cell} from @param {Cell} to */
export function* cellsOnTheWay([x, y], [toX, toY]) {
  const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)];
  for (let [gone, sunk] = [0, 0]; gone < across || sunk < down; ) {
    if ((gone + 0.5) * down < (sunk + 0.5) * across) gone++;
    else sunk++;
    yield/** @type {Cell} */ ([x + gone * Math.sign(toX - x), y + sunk * Math.sign(toY - y)]);
  }
}
