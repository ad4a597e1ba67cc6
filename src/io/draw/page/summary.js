// What is said of a plan as a whole: its cost, its warnings, and what it leaves out and why.

import { create, element } from "./dom.js";
import { revealPlace } from "./picking.js";

/** @import {LeftOutData} from "./data.js" */
/** @import {View} from "./view.js" */

const MOST_LISTED = 1000;

/** @template Entry
 * @param {string} id @param {Entry[]} entries @param {(entry: Entry) => HTMLElement} itemOf
 * @param {boolean} isOpen */
function fillSection(id, entries, itemOf, isOpen) {
  const section = /** @type {HTMLDetailsElement} */ (element(id));
  const items = entries.slice(0, MOST_LISTED).map(itemOf);
  if (entries.length > MOST_LISTED)
    items.push(create("li", `and ${entries.length - MOST_LISTED} more`));
  section.hidden = entries.length === 0;
  section.open = isOpen;
  section.querySelector("summary")?.setAttribute("data-count", `${entries.length}`);
  section.querySelector("ul")?.replaceChildren(...items);
}

/** @param {View} view */
export function showSummary(view) {
  const { plan, walks } = view.player;
  const hasNoPlan = walks.length === 0;
  document.title = element("headline").textContent = plan.headline;
  element("details").textContent = plan.details;
  element("verdict").textContent = plan.verdict;
  document.body.classList.toggle("no-plan", hasNoPlan);
  document.body.classList.toggle("carries", plan.carries);
  document.body.classList.toggle("timed", plan.timed || !!plan.ticks);
  element("tick-keys").hidden = !plan.ticks;

  const places = new Map(plan.unrouted.map(([x, y, , target]) => [target, { x, y }]));
  /** @param {LeftOutData} entry */
  const itemOf = ([target, label, hint]) => {
    const place = places.get(target);
    const heading = create(place ? "button" : "span", label, "label");
    if (place) heading.onclick = () => revealPlace(view, [place.x, place.y]);
    const item = create("li");
    item.append(heading, create("span", hint, "hint"));
    return item;
  };
  fillSection("unserved", plan.unserved, itemOf, true);
  fillSection("skipped", plan.skipped, itemOf, false);
  fillSection("warnings", plan.warnings, (warning) => create("li", warning), hasNoPlan);
}
