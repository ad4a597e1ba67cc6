// What is at a place: its bin, and the stops that share it.

import { page } from "./data.js";

/** @import {Point} from "./camera.js" */
/** @import {Walk} from "./walk.js" */

/**
 * @typedef {{walk: Walk, stop: number}} Visit
 * @typedef {{point: Point, visits: Visit[]}} Place
 */

/** By the number of the cell. @type {Map<number, string>} */
const binNames = new Map();
for (const [name, ...cells] of page.map?.bins ?? []) {
  for (const cell of cells) binNames.set(cell, name);
}

/** With no map, the point itself. @param {Point} point @returns {Point} */
export const cellCentre = ([x, y]) =>
  page.map ? [Math.floor(x) + 0.5, Math.floor(y) + 0.5] : [x, y];

/** @param {Point} point */
export const isOffMap = ([x, y]) =>
  !!page.map && (x < 0 || y < 0 || x >= page.map.width || y >= page.map.height);

/** Empty if there is no bin. @param {Point} point On the map. */
export const binNameAt = ([x, y]) =>
  binNames.get(Math.floor(y) * (page.map?.width ?? 0) + Math.floor(x)) ?? "";

/** @param {Point} point @param {Point} [other] */
export const isSamePoint = ([x, y], other) => x === other?.[0] && y === other[1];

/** The stops that stand at a point, or serve it from beside.
 * @param {Walk[]} walks @param {Point} point */
export function visitsAt(walks, point) {
  /** @type {Visit[]} */
  const visits = [];
  for (const walk of walks) {
    for (let stop = 0; stop < walk.stops.length; stop++) {
      const isHere = isSamePoint(point, walk.standOf(stop)) || isSamePoint(point, walk.aimOf(stop));
      if (isHere) visits.push({ walk, stop });
    }
  }
  return visits;
}

/** Adds a visit to the place at its point.
 * @param {Map<string, Place>} places @param {Point} point @param {Visit} visit */
export function addVisit(places, point, visit) {
  const place = places.get(String(point));
  if (place) place.visits.push(visit);
  else places.set(String(point), { point, visits: [visit] });
}

/** Each walk that comes to a place, with its stops there. @param {Place} place */
export function stopsByWalk({ visits }) {
  /** @type {Map<Walk, number[]>} */
  const stops = new Map();
  for (const { walk, stop } of visits) {
    if (!stops.has(walk)) stops.set(walk, []);
    stops.get(walk)?.push(stop);
  }
  return [...stops];
}
