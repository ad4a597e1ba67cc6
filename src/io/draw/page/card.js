// All that is known of the selection, with its name in full.

import { create, element } from "./dom.js";
import { amount, exactAmount } from "./figures.js";
import { revealStop } from "./picking.js";
import { binNameAt, isSamePoint, visitsAt } from "./places.js";
import { positionText, stopName } from "./words.js";

/** @import {Point} from "./camera.js" */
/** @import {View} from "./view.js" */
/** @import {Walk} from "./walk.js" */

const MOST_SHARING_LISTED = 200;

/** @param {View} view @param {Walk} walk @param {number} stop */
function describeStop({ player }, walk, stop) {
  const { plan } = player;
  const [, , cost, load, , extras] = walk.stops[stop];
  const position = extras?.position ?? positionText(plan, walk.standOf(stop));
  const bin = extras?.aim && binNameAt(extras.aim);
  const facts = [
    position && `At ${position}`,
    extras?.aim && `${bin ? `bin ${bin} at` : "serves"} ${positionText(plan, extras.aim)}`,
    `${amount(cost)}${plan.unit} so far`,
    plan.carries && `load ${exactAmount(load)}`,
    extras?.notes.slice(", ".length),
  ];
  const owner = player.walks.length > 1 ? `Agent ${walk.agent}, stop` : "Stop";
  return { title: `${owner} ${stop}: ${stopName(walk.stops[stop])}`, facts };
}

/** @param {View} view @param {Point} point */
function describePlace({ player: { plan }, facilities }, point) {
  const targets = plan.unrouted.filter(([x, y]) => isSamePoint(point, [x, y]));
  const numbers = new Set(targets.map(([, , , target]) => target));
  const leftOut = [...plan.unserved, ...plan.skipped].filter(([target]) => numbers.has(target));
  const bin = binNameAt(point);
  const names = new Set([
    ...(bin ? [`Bin ${bin}`] : targets.slice(0, MOST_SHARING_LISTED).map(([, , , , name]) => name)),
    ...facilities
      .filter(([x, y]) => isSamePoint(point, [x, y]))
      .map(([, , kind, name]) => (name ? `${kind} (${name})` : kind)),
  ]);
  const position = positionText(plan, point);
  const facts = [
    position && `At ${position}`,
    ...leftOut
      .slice(0, MOST_SHARING_LISTED)
      .map(([, label, hint]) => (hint ? `${label}; ${hint}` : label)),
  ];
  return { title: [...names].join(", ") || "No stop here", facts };
}

/** A button for each stop on the chosen one's cell. @param {View} view @param {Walk} chosen */
function sharingButtons(view, chosen) {
  const { player } = view;
  const visits = visitsAt(player.walks, chosen.standOf(player.stop));
  if (visits.length === 1) return [];
  const buttons = visits.slice(0, MOST_SHARING_LISTED).map(({ walk, stop }) => {
    const owner = walk === chosen ? "" : `Agent ${walk.agent}: `;
    const button = create("button", `${owner}${stop} ${stopName(walk.stops[stop])}`);
    button.style.setProperty("--colour", walk.colour);
    button.setAttribute("aria-pressed", String(walk === chosen && stop === player.stop));
    button.onclick = () => revealStop(view, stop, walk.agent);
    return button;
  });
  return [create("span", `${visits.length} stops here`), ...buttons];
}

export class Card {
  #view;
  #shown = "";

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  show() {
    const view = this.#view;
    const { agent, walk, stop, inspected, isPlaying } = view.player;
    const selection = String([agent, stop, inspected, isPlaying]);
    if (selection === this.#shown) return;
    this.#shown = selection;
    const described = inspected
      ? describePlace(view, inspected)
      : walk && describeStop(view, walk, stop);
    element("card").hidden = !described;
    if (!described) return;
    element("card-title").textContent = described.title;
    element("card-facts").textContent = described.facts.filter(Boolean).join(" · ");
    const sharing = element("sharing");
    const hadFocus = sharing.contains(document.activeElement);
    // Looking through all the stops is too slow for every frame.
    sharing.replaceChildren(
      ...(walk && !inspected && !isPlaying ? sharingButtons(view, walk) : []),
    );
    if (hadFocus)
      /** @type {?HTMLElement} */ (sharing.querySelector("[aria-pressed=true]"))?.focus();
    else element("card").scrollTop = 0;
  }
}
