// What stands still on the map: stops, facilities, targets with no route, and their labels.

import { drawBins } from "./bins.js";
import { rangesText } from "./figures.js";
import { LabelWriter, shortened } from "./labels.js";
import { addVisit, binNameAt, stopsByWalk } from "./places.js";
import {
  ALARM,
  drawCross,
  drawDelivery,
  drawDot,
  drawFacility,
  drawHeading,
  drawSharedRing,
  drawSkipped,
  INK,
} from "./symbols.js";
import { stopName } from "./words.js";

/** @import {Pen} from "./dom.js" */
/** @import {Label} from "./labels.js" */
/** @import {Place} from "./places.js" */
/** @import {View} from "./view.js" */

/** Places in sight; with more, there are no labels. */
export const MOST_LABELS = 400;
const MOST_NAMES = 50;
const BIN_DOT_RISE = 0.33; // Cells.
export const FACILITY_KINDS = ["depot", "end", "start"]; // From the bottom up.

/** @param {Pen} pen @param {View} view */
function drawFacilities(pen, { camera, facilities }) {
  for (const layer of FACILITY_KINDS) {
    for (const [x, y, kind] of facilities) {
      if (kind === layer) drawFacility(pen, camera.toScreen([x, y]), kind);
    }
  }
}

/** Returns their places, unless there are too many to label. @param {Pen} pen @param {View} view */
function drawStops(pen, { camera, player, dotRadius }) {
  /** @type {Map<string, Place>} */
  const places = new Map();
  for (const walk of player.walks) {
    walk.stops.forEach(([kind], stop) => {
      const point = walk.standOf(stop);
      const at = camera.toScreen(point);
      if ((kind !== "target" && kind !== "delivery") || !camera.shows(at)) return;
      // Crowded dots would hide the line.
      if (dotRadius > 1)
        (kind === "target" ? drawDot : drawDelivery)(pen, at, dotRadius, walk.colour);
      if (places.size <= MOST_LABELS) addVisit(places, point, { walk, stop });
    });
  }
  return places.size > MOST_LABELS ? [] : [...places.values()];
}

/** @param {Pen} pen @param {View} view */
function drawUnrouted(pen, { camera, unrouted, dotRadius }) {
  for (const [x, y, kind] of unrouted) {
    // On a bin, a dot keeps clear of the name.
    const at = camera.toScreen([
      x,
      kind !== "unserved" && binNameAt([x, y]) ? y - BIN_DOT_RISE : y,
    ]);
    if (kind === "unserved") drawCross(pen, at);
    else if (kind === "skipped") drawSkipped(pen, at, dotRadius);
    else drawDot(pen, at, dotRadius, INK);
  }
}

/** @param {LabelWriter} labels @param {View} view */
function labelUnrouted(labels, { camera, unrouted }) {
  const inSight = unrouted.filter(([x, y]) => camera.shows(camera.toScreen([x, y])));
  const unserved = inSight.filter(([, , kind]) => kind === "unserved");
  const waiting = inSight.filter(([x, y, kind]) => kind === "waiting" && !binNameAt([x, y]));
  for (const targets of [unserved, waiting]) {
    if (targets.length > MOST_NAMES) continue;
    const colour = targets === unserved ? ALARM : INK;
    for (const [x, y, , , name] of targets) labels.write([x, y], [[shortened(name), colour]]);
  }
}

/** In a fleet, numbers have their agents' colours.
 * @param {LabelWriter} labels @param {View} view @param {Place[]} places */
function labelStops(labels, { player }, places) {
  for (const { point, visits: all } of places) {
    const visits = all.filter(({ walk, stop }) => !walk.aimOf(stop)); // The others label their bins.
    if (visits.length === 0) continue;
    /** @type {Label} */
    const numbers = stopsByWalk({ point, visits }).map(([walk, stops]) => [
      `${shortened(rangesText(stops))} `,
      player.walks.length > 1 ? walk.colour : INK,
    ]);
    const names = new Set(visits.map(({ walk, stop }) => stopName(walk.stops[stop])));
    if (places.length > MOST_NAMES) labels.write(point, numbers);
    else labels.write(point, [...numbers, [shortened([...names].join(", ")), INK]], numbers);
  }
}

/** @param {Pen} pen @param {View} view */
export function drawMarks(pen, view) {
  const { camera, player, dotRadius } = view;
  drawBins(pen, view);
  for (const [x, y, angle] of player.stopCount <= MOST_LABELS ? player.plan.headings : []) {
    drawHeading(pen, camera.toScreen([x, y]), angle);
  }
  drawFacilities(pen, view);
  const places = drawStops(pen, view);
  for (const place of places) {
    if (place.visits.length === 1 || dotRadius < 2) continue;
    const colours = stopsByWalk(place).map(([walk]) => walk.colour);
    drawSharedRing(pen, camera.toScreen(place.point), dotRadius, colours);
  }
  drawUnrouted(pen, view);
  // The gap clears an agent that stands on the place, where there is room for that.
  const labels = new LabelWriter(pen, camera, 2 * dotRadius);
  labelUnrouted(labels, view);
  labelStops(labels, view, places);
}
