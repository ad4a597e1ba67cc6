// The choice of a group, which lasts when the reader leaves the page and comes back.

import { NO_GROUPS, page } from "./data.js";
import { element } from "./dom.js";

/** @import {PlanData} from "./data.js" */

const groupChoice = /** @type {HTMLSelectElement} */ (element("group"));

/** A frame leaves the history to its host. @param {number} group */
function rememberGroup(group) {
  try {
    if (window === window.top) history.replaceState({ group }, "");
  } catch {
    // With no history to keep it in, the page opens at the first group.
  }
}

function rememberedGroup() {
  const group = window === window.top ? history.state?.group : 0;
  return page.plans[group] ? group : 0;
}

/** The plan that the control names. */
export const chosenPlan = () => page.plans[groupChoice.selectedIndex] ?? NO_GROUPS;

/** @param {(plan: PlanData) => void} onChoice */
export function offerGroups(onChoice) {
  element("groups").hidden = page.plans.length < 2;
  for (const plan of page.plans) groupChoice.add(new Option(plan.headline));
  let group = rememberedGroup();
  groupChoice.selectedIndex = group;
  groupChoice.onchange = () => {
    group = groupChoice.selectedIndex;
    rememberGroup(group);
    onChoice(chosenPlan());
  };
  // A browser may reset the control as it brings a page back, and sends no event for that.
  window.addEventListener("pageshow", () => {
    groupChoice.selectedIndex = group;
  });
}
