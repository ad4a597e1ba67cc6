// What a click on the map, or on a list, chooses.

import { page } from "./data.js";
import { binNameAt, cellCentre, isOffMap, visitsAt } from "./places.js";

/** @import {Camera, Point} from "./camera.js" */
/** @import {View} from "./view.js" */

const CLICK_REACH = 14; // Pixels.
const LEAST_CLICKED_BIN = 8; // In smaller cells, a click is taken for the nearest stop.

/** @param {View} view @param {Point} point @returns {?Point} */
function nearestMark({ camera, player, facilities }, [x, y]) {
  let nearest = null;
  let least = CLICK_REACH / camera.scale;
  /** @param {Point} [mark] */
  const consider = (mark) => {
    const distance = mark ? Math.hypot(mark[0] - x, mark[1] - y) : Infinity;
    if (distance < least) [nearest, least] = [mark, distance];
  };
  for (const walk of player.walks) {
    for (let stop = 0; stop < walk.stops.length; stop++) {
      consider(walk.standOf(stop));
      consider(walk.aimOf(stop));
    }
  }
  for (const [markX, markY] of [...facilities, ...player.plan.unrouted]) consider([markX, markY]);
  return nearest;
}

/** Goes to a stop, or else tells of the place. Further clicks go through the stops that share it.
 * @param {View} view @param {Point} pixel */
export function pickAt(view, pixel) {
  const { camera, player } = view;
  const clicked = camera.toScene(pixel);
  const isOnMap = !!page.map && !isOffMap(clicked);
  const isBin = isOnMap && camera.scale >= LEAST_CLICKED_BIN && binNameAt(clicked) !== "";
  const point =
    (isBin ? null : nearestMark(view, clicked)) ?? (isOnMap ? cellCentre(clicked) : null);
  if (!point) return;
  const visits = visitsAt(player.walks, point);
  if (visits.length === 0) return player.inspect(point);
  const chosen = visits.findIndex(({ walk, stop }) => walk === player.walk && stop === player.stop);
  const { walk, stop } =
    visits[chosen < 0 || !player.inspected ? (chosen + 1) % visits.length : chosen];
  player.goToStop(stop, walk.agent);
}

/** @param {Camera} camera @param {Point} point */
function bringIntoSight(camera, point) {
  if (!camera.shows(camera.toScreen(point), -CLICK_REACH)) camera.centreOn(point);
}

/** Goes to a stop that may be out of sight.
 * @param {View} view @param {number} stop @param {number} [agent] */
export function revealStop({ camera, player }, stop, agent) {
  player.goToStop(stop, agent);
  if (player.walk) bringIntoSight(camera, player.walk.standOf(player.stop));
}

/** @param {View} view @param {Point} point */
export function revealPlace({ camera, player }, point) {
  player.inspect(point);
  bringIntoSight(camera, point);
}
