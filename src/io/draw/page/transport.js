// The controls of time: the play button, the slider, the clock and the speed.

import { element, setText } from "./dom.js";
import { amount, durationText, timeText } from "./figures.js";
import { momentText } from "./words.js";

/** @import {Player} from "./player.js" */

const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
const speedChoice = /** @type {HTMLSelectElement} */ (element("speed"));

export const chosenSpeed = () => Number(speedChoice.value);

/** @param {-1 | 1} change */
export function changeSpeed(change) {
  const index = speedChoice.selectedIndex + change;
  speedChoice.selectedIndex = Math.min(speedChoice.length - 1, Math.max(0, index));
}

/** @param {Player} player */
function clockText({ plan, time, ends }) {
  if (plan.ticks) {
    const tick = Math.floor(time);
    const clock = timeText(plan.ticks.origin + tick * plan.ticks.seconds, plan.clockTimes);
    return `tick ${tick} of ${ends}${plan.timed || plan.speed > 0 ? ` (${clock})` : ""}`;
  }
  if (plan.timed) return `${momentText(plan, time)} of ${momentText(plan, ends)}`;
  const taken = plan.speed > 0 ? ` (${durationText(time / plan.speed)})` : "";
  return `${amount(time)} of ${amount(ends)}${plan.unit}${taken}`;
}

export class Transport {
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    element("play").onclick = () => player.toggle();
    scrub.oninput = () => player.seek(player.begins + Number(scrub.value) * player.duration);
    for (const control of [element("play"), scrub]) {
      control.toggleAttribute("disabled", player.duration === 0);
    }
  }

  show() {
    const { isPlaying, time, begins, duration, walks } = this.#player;
    setText(element("play"), isPlaying ? "Pause" : "Play");
    scrub.value = String(duration > 0 ? (time - begins) / duration : 0);
    setText(element("clock"), walks.length > 0 ? clockText(this.#player) : "");
  }
}
