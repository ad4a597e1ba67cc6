// The button that plans or stops, and how things stand.

/** @import {Child} from "../dom.js" */
/** @import {Run, State} from "../store.js" */

import { button, counted, element, fill } from "../dom.js";
import { abandon, plan, stop } from "../planning.js";
import { fieldOf } from "../settings/fields.js";
import { reveal } from "../settings/reveal.js";
import { state, update, watch } from "../store.js";
import { worded } from "../wording.js";
import { verdictOf } from "./result_view.js";

const QUIET = 300; // Milliseconds in which a search that follows a change shows nothing.
const PATIENCE = 3000; // Milliseconds that a search gets to stop by itself.

/** @param {number | undefined} then */
const since = (then) => (then === undefined ? 0 : performance.now() - then);

/** @param {State} state */
const shownRun = ({ run }) => (run && (!run.isAutomatic || since(run.began) > QUIET) ? run : null);

/** @param {Run} run */
function progressText({ began, progress, stoppedAt }) {
  const { cost, bound, done = 0, groups = 1 } = progress ?? {};
  return [
    `${stoppedAt ? "Stopping" : "Planning"}, ${Math.floor(since(began) / 1000)} s`,
    groups > 1 && `${done} of ${counted(groups, "plan")}`,
    cost && `cost ${cost}`,
    bound && `lower bound ${bound}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {State} state @returns {Child[]} */
function standing({ fault, result, project, preview, isReading, run }) {
  if (fault) {
    const { key, text } = fault;
    if (!key) return worded(text);
    return [
      "This needs a look: ",
      button(fieldOf(key).label, () => reveal(key), { class: "link" }),
    ];
  }
  if (result && (result.project === project || run || isReading)) {
    return [button(verdictOf(result.outcome), () => update({ tab: "plan" }), { class: "link" })];
  }
  if (!preview) return [isReading && "Reading…"];
  return [preview.targets > 0 ? `${counted(preview.targets, "stop")} to plan.` : "Add some stops."];
}

/** @param {?Run} run @returns {[string, () => void]} */
function actionDuring(run) {
  if (!run) return ["Plan", plan];
  return since(run.stoppedAt) > PATIENCE ? ["Give up", abandon] : ["Stop", stop];
}

export function planBar() {
  const act = button("", () => actionDuring(shownRun(state))[1](), {
    id: "plan",
    class: "primary",
  });
  const status = element("p", { id: "status", role: "status" });
  // Apart from the status, which a screen reader would read out at every tick.
  const progress = element("p", { id: "progress" });
  const meter = element("progress", { "aria-label": "Progress" });

  const showRun = () => {
    const run = shownRun(state);
    act.textContent = actionDuring(run)[0];
    status.hidden = run !== null;
    progress.hidden = meter.hidden = run === null;
    if (!run) return;
    progress.textContent = progressText(run);
    const { done = 0, groups = 1 } = run.progress ?? {};
    const limit = 1000 * Number(state.project?.job.time_limit ?? 0);
    if (groups > 1 || limit > 0)
      meter.value = groups > 1 ? done / groups : since(run.began) / limit;
    else meter.removeAttribute("value");
  };
  let ticking = 0;
  watch(
    ({ run }) => [run?.began, run?.stoppedAt],
    ({ run }) => {
      clearInterval(ticking);
      if (run) ticking = setInterval(showRun, 200);
      showRun();
    },
  );
  watch(
    ({ fault, result, project, preview, isReading, run }) => [
      fault,
      result,
      project,
      preview,
      isReading,
      !run,
    ],
    (now) => {
      fill(status, ...standing(now));
      status.classList.toggle("failed", now.fault !== null);
    },
  );
  return [act, element("div", {}, status, progress, meter)];
}
