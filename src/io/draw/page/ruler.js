// The scale bar, and the position of the pointer or else of the listed agent.

import { element, setText } from "./dom.js";
import { isOffMap } from "./places.js";
import { positionText } from "./words.js";

/** @import {Point} from "./camera.js" */
/** @import {View} from "./view.js" */

const LONGEST_BAR = 100; // Pixels.

/** The largest of 1, 2, 5, 10, 20... or their tenths that is at most `limit`. @param {number} limit */
function roundLength(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  const factor = [5, 2].find((digit) => digit * power <= limit) ?? 1;
  return Number((factor * power).toPrecision(1));
}

/** @param {View} view @param {?Point} pointer Its pixel, while it is over the map. */
function showReadout({ camera, player: { plan, walk, time } }, pointer) {
  const pointed = pointer && camera.toScene(pointer);
  const isPointing = pointed && !isOffMap(pointed);
  const point = isPointing ? pointed : walk?.pointAtTime(time);
  element("position").hidden = !point;
  if (!point) return;
  setText(element("position-of"), isPointing ? "Pointer at" : `Agent ${walk?.agent} at`);
  setText(element("coordinates"), positionText(plan, point));
}

/** @param {View} view @param {?Point} pointer */
export function showRuler(view, pointer) {
  const { axes } = view.player.plan;
  element("ruler").hidden = !axes;
  if (!axes) return;
  const unit = axes.lengthUnit;
  const perPixel = axes.length / view.camera.scale;
  const length = Math.max(unit === "cell" ? 1 : 0, roundLength(LONGEST_BAR * perPixel));
  element("scale-bar").style.width = `${length / perPixel}px`;
  setText(element("scale-length"), `${length} ${unit}${unit === "m" || length === 1 ? "" : "s"}`);
  showReadout(view, pointer);
}
