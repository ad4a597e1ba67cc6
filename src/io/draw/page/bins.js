// The bins that are picked from. A label stays within its own cell: beside it is another rack.

import { page } from "./data.js";
import { rangesText } from "./figures.js";
import { blocksInSight } from "./floor.js";
import { addVisit, binNameAt, stopsByWalk } from "./places.js";
import { drawPickedBin, fontOf, INK, MUTED } from "./symbols.js";

/** @import {Camera, Point} from "./camera.js" */
/** @import {Pen} from "./dom.js" */
/** @import {Place} from "./places.js" */
/** @import {View} from "./view.js" */

const LEAST_NUMBERED_CELL = 11; // Pixels.
const LEAST_NAMED_CELL = 22;
const SMALLEST_FONT = 8;
const NARROWEST_TEXT = 0.75; // Of its own width, at the smallest size.

/** Writes the first of the texts that fits the cell, as large as it can.
 * @param {Pen} pen @param {Point} at @param {number} side @param {string[]} texts
 * @param {number} weight */
function writeInCell(pen, [x, y], side, texts, weight) {
  const largest = Math.min(13, Math.max(10, 0.3 * side));
  for (const text of texts) {
    pen.font = fontOf(largest, weight);
    const size = largest * Math.min(1, (side - 2) / pen.measureText(text).width);
    if (size < NARROWEST_TEXT * SMALLEST_FONT) continue;
    const height = Math.max(SMALLEST_FONT, size);
    pen.font = fontOf(height, weight);
    pen.fillText(text, x, y + 0.35 * height, side - 2);
    return;
  }
}

/** @param {Pen} pen @param {Camera} camera @param {Place} bin */
function labelPickedBin(pen, camera, bin) {
  const [[x, y], side] = [camera.toScreen(bin.point), camera.scale];
  const { walk, stop } = bin.visits[0];
  const numbers = stopsByWalk(bin).map(([, stops]) => rangesText(stops));
  const rise = side < LEAST_NAMED_CELL ? 0 : Math.min(8, 0.22 * side);
  pen.fillStyle = INK;
  writeInCell(
    pen,
    [x, y - rise],
    side,
    [numbers.join(", "), `${stop}+`].slice(0, bin.visits.length),
    700,
  );
  if (rise > 0)
    writeInCell(pen, [x, y + rise], side, [binNameAt(bin.point) || walk.stops[stop][4]], 400);
}

/** @param {Pen} pen @param {Camera} camera @param {Set<string>} taken The cells that show something else. */
function nameOtherBins(pen, camera, taken) {
  if (!page.map?.bins.length || camera.scale < LEAST_NAMED_CELL) return;
  const { left, top, right, bottom } = blocksInSight(camera, page.map);
  pen.fillStyle = MUTED;
  for (let y = top + 0.5; y < bottom; y++) {
    for (let x = left + 0.5; x < right; x++) {
      const name = binNameAt([x, y]);
      if (!name || taken.has(String([x, y]))) continue;
      writeInCell(pen, camera.toScreen([x, y]), camera.scale, [name], 400);
    }
  }
}

/** @param {Pen} pen @param {View} view */
export function drawBins(pen, { camera, player, facilities }) {
  /** @type {Map<string, Place>} */
  const picked = new Map();
  for (const walk of player.walks) {
    for (let stop = 0; stop < walk.stops.length; stop++) {
      const aim = walk.aimOf(stop);
      if (aim && camera.shows(camera.toScreen(aim), camera.scale))
        addVisit(picked, aim, { walk, stop });
    }
  }
  pen.textAlign = "center";
  for (const bin of picked.values()) {
    const colours = stopsByWalk(bin).map(([walk]) => walk.colour);
    drawPickedBin(pen, camera.toScreen(bin.point), camera.scale, colours);
    if (camera.scale >= LEAST_NUMBERED_CELL) labelPickedBin(pen, camera, bin);
  }
  nameOtherBins(
    pen,
    camera,
    new Set([...picked.keys(), ...facilities.map(([x, y]) => String([x, y]))]),
  );
}
