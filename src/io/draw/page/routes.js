// The lines of the routes.

import { page } from "./data.js";
import { drawDashes } from "./symbols.js";

/** @import {Pen} from "./dom.js" */
/** @import {View} from "./view.js" */
/** @import {Walk} from "./walk.js" */

const MOST_LANES = 5;
const LEGS_IN_A_STROKE = 64; // Long paths are slow to paint.

/** The pixels by which a route is moved aside, so that agents who share an aisle all show.
 * @param {View} view @param {Walk} walk */
function laneOffset({ camera, player, dotRadius }, walk) {
  if (!page.map) return 0;
  const lanes = Math.min(MOST_LANES, player.walks.length);
  const width = Math.min(0.8 * dotRadius, (0.7 * camera.scale) / lanes);
  return ((walk.agent % lanes) - (lanes - 1) / 2) * width;
}

/** Each is drawn from its beginning, so that the dashes of one frame fall on those of the last.
 * @param {Pen} pen @param {View} view @param {Walk} walk @param {number} from @param {number} to */
function strokeJumps(pen, { camera }, walk, from, to) {
  for (const vertex of walk.jumps.keys()) {
    if (walk.costs[vertex] < from || walk.costs[vertex - 1] > to) continue;
    const end = walk.costs[vertex] <= to ? walk.point(vertex) : walk.pointAt(to);
    drawDashes(pen, camera.toScreen(walk.point(vertex - 1)), camera.toScreen(end), [4, 9]);
  }
}

/** @param {Pen} pen @param {View} view @param {Walk} walk @param {number} from @param {number} to */
function strokeLegs(pen, { camera }, walk, from, to) {
  const last = walk.vertexAt(to);
  let at = camera.toScreen(walk.pointAt(from));
  let legs = 0;
  pen.beginPath();
  pen.moveTo(...at);
  for (let k = walk.vertexAt(from) + 1; k <= last; k++) {
    const next = camera.toScreen(walk.point(k));
    if (walk.jumps.has(k)) {
      at = next;
      pen.moveTo(...at);
    }
    if (Math.abs(next[0] - at[0]) + Math.abs(next[1] - at[1]) < 1) continue;
    at = next;
    pen.lineTo(...at);
    if (++legs % LEGS_IN_A_STROKE !== 0) continue;
    pen.stroke();
    pen.beginPath();
    pen.moveTo(...at);
  }
  if (!walk.jumps.has(last + 1)) pen.lineTo(...camera.toScreen(walk.pointAt(to)));
  pen.stroke();
}

/** Strokes the part of a walk between two costs.
 * @param {Pen} pen @param {View} view @param {Walk} walk @param {number} from @param {number} to */
export function strokeWalk(pen, view, walk, from, to) {
  if (walk.line.length === 0 || from >= Math.min(to, walk.cost)) return;
  const aside = laneOffset(view, walk);
  pen.save();
  pen.translate(aside, aside);
  pen.strokeStyle = walk.colour;
  strokeLegs(pen, view, walk, from, to);
  strokeJumps(pen, view, walk, from, to);
  pen.restore();
}
