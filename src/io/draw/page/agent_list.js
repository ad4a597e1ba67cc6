// A button for each agent, which says how far it has come and what holds it up.

import { create, element, setText } from "./dom.js";
import { amount, exactAmount } from "./figures.js";
import { momentText } from "./words.js";

/** @import {Player} from "./player.js" */
/** @import {Walk} from "./walk.js" */

/** @param {Player} player @param {Walk} walk */
function delayText({ plan, time }, { timetable }) {
  if (time < timetable.begins) return `, starts at ${momentText(plan, timetable.begins)}`;
  const activity = timetable.activityAt(time);
  return activity ? `, ${activity.doing} until ${momentText(plan, activity.until)}` : "";
}

/** @param {Player} player @param {Walk} walk */
function progressText(player, walk) {
  const { plan, time } = player;
  const stop = walk.agent === player.agent ? player.stop : walk.timetable.stopAt(time);
  return (
    `Agent ${walk.agent}: ${amount(walk.timetable.costAt(time))} of ${amount(walk.cost)}` +
    (plan.ticks ? " steps" : plan.unit) +
    (plan.carries ? `, load ${exactAmount(walk.stops[stop]?.[3] ?? 0)}` : "") +
    delayText(player, walk)
  );
}

export class AgentList {
  #player;
  #buttons;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#buttons = player.walks.map(({ agent, colour }) => {
      const button = create("button");
      button.style.setProperty("--colour", colour);
      button.dataset.number = player.walks.length > 1 ? `${agent}` : "";
      button.onclick = () => player.listAgent(agent);
      return button;
    });
    element("agents").replaceChildren(...this.#buttons);
  }

  show() {
    for (const walk of this.#player.walks) {
      const button = this.#buttons[walk.agent];
      button.setAttribute("aria-pressed", String(walk.agent === this.#player.agent));
      setText(button, progressText(this.#player, walk));
    }
  }
}
