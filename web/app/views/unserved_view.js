// The stops that a plan does not serve, and why.

/** @import {Outcome, Unserved} from "../engine/messages.js" */

import { button, counted, element } from "../dom.js";
import { plan } from "../planning.js";
import { setKeys } from "../project/history.js";
import { unservedText, worded } from "../wording.js";

/** @param {Unserved} stop */
function itemOf(stop) {
  const where = stop.line ? `Row ${stop.line}` : `Stop ${stop.target + 1}`;
  const title = [where, stop.name, stop.group].filter(Boolean).join(", ");
  return element("li", {}, element("b", {}, `${title}: `), ...worded(unservedText(stop)));
}

/** @param {Outcome} outcome */
export function unservedView({ unserved: { count, listed }, mayLeaveOut }) {
  if (count === 0) return null;
  const leaveOut = () => {
    setKeys({ allow_unserved: true });
    plan();
  };
  const title = `${counted(count, "stop")} ${mayLeaveOut ? "could not be served" : "left out"}`;
  return element(
    "section",
    { class: "card unserved", id: "unserved" },
    element(
      "div",
      { class: "spread" },
      element("h2", {}, title),
      mayLeaveOut && button("Plan the rest", leaveOut),
    ),
    element("ul", { tabindex: 0 }, ...listed.map(itemOf)),
    count > listed.length &&
      element(
        "p",
        { class: "hint" },
        `These are the first ${listed.length}. The workbook has all.`,
      ),
  );
}
