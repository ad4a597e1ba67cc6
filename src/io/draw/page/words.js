// What the page calls a stop, a moment and a position.

import { page } from "./data.js";
import { decimal, exactAmount, timeText } from "./figures.js";
import { cellCentre } from "./places.js";

/** @import {Point} from "./camera.js" */
/** @import {PlanData, StopData} from "./data.js" */

/** @param {StopData} stop */
export function stopName([kind, , , , name, extras]) {
  if (kind === "target") return name;
  if (kind === "delivery") return `${name} (from ${extras?.pickup})`;
  return name ? `${kind} (${name})` : kind;
}

/** Empty in a plan that has no times. @param {PlanData} plan @param {number} time */
export function momentText(plan, time) {
  if (plan.ticks) return `tick ${time}`;
  return plan.timed ? timeText(time, plan.clockTimes) : "";
}

/** In the job's coordinates; on a map, those of the cell. Empty for a bare matrix.
 * @param {PlanData} plan @param {Point} point */
export function positionText({ axes }, point) {
  if (!axes) return "";
  const values = cellCentre(point).map((value, k) => axes.origin[k] + axes.step[k] * value);
  if (axes.swapped) values.reverse();
  const places = Math.min(12, Math.max(0, Math.ceil(-Math.log10(axes.step[0]))));
  const texts = values.map((value) => (page.map ? exactAmount(value) : decimal(value, places)));
  return texts.join(", ") + (axes.inMetres ? " m" : "");
}
