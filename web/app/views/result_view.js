// The plan: its summary and savings, its files, and its replay.

/** @import {Headline, Outcome} from "../engine/messages.js" */
/** @import {Result} from "../store.js" */

import { allCautions } from "../cautions.js";
import { button, counted, download, element, fill } from "../dom.js";
import { plan, written } from "../planning.js";
import { notify, state, watch } from "../store.js";
import { plainly, plainTextOf, worded } from "../wording.js";
import { replayView } from "./replay_view.js";
import { unservedView } from "./unserved_view.js";

const OUTPUTS = [
  { output: "workbook", label: "Workbook", name: "plan.xlsx" },
  { output: "sheets", label: "Pick sheets", name: "pick-sheets.html" },
  { output: "heat_map", label: "Heat map", name: "heat-map.svg" },
  { output: "stops", label: "Stop list", name: "stops.csv" },
  { output: "waypoints", label: "Waypoints", name: "waypoints.yaml" },
  { output: "json", label: "JSON", name: "plan.json" },
  { output: "picture", label: "Picture", name: "plan.svg" },
  { output: "replay", label: "Replay", name: "replay.html" },
];

/** @type {Record<string, string>} */
const BASELINES = {
  single: "Single orders",
  first_come: "First come",
  given: "Given order",
  nearest: "Nearest first",
};

/** What the cost leaves out; empty if it is the whole job's. @param {Outcome} outcome */
function shortfallOf({ infeasible, unknown, plans, unserved }) {
  if (infeasible + unknown > 0) return `no plan for ${infeasible + unknown} of ${plans} groups`;
  return unserved.count > 0 ? `${counted(unserved.count, "stop")} left out` : "";
}

/** A line for the plan bar too. @param {Outcome} outcome */
export function verdictOf(outcome) {
  const { headline, infeasible, plans, wasStopped, isJammed } = outcome;
  if (headline) return `${headline.cost}, ${shortfallOf(outcome) || headline.quality}`;
  const cause = isJammed ? ": they are in each other's way" : "";
  if (infeasible === plans) return `There is no plan${cause}`;
  if (wasStopped) return "Stopped before a plan was found";
  return `No plan was found, though one may exist${cause}`;
}

/** @param {Headline} headline */
function barsOf({ cost, value, baselines }) {
  const most = Math.max(value, ...baselines.map((it) => it.value));
  /** @type {(label: string, amount: number, text: string, isOwn?: boolean) => HTMLElement[]} */
  const bar = (label, amount, text, isOwn) => {
    const filled = element("i", { class: isOwn ? "own" : undefined });
    filled.style.width = `${(100 * amount) / most}%`;
    return [element("span", {}, label), element("span", {}, filled), element("span", {}, text)];
  };
  const others = baselines.flatMap((it) => bar(BASELINES[it.name], it.value, it.cost));
  const isWorthIt = most > 0 && baselines.length > 0;
  return (
    isWorthIt &&
    element("div", { class: "bars" }, ...bar("This plan", value, cost, true), ...others)
  );
}

/** @param {Result} result */
function headlineCard({ outcome, seconds }) {
  const { headline, wasStopped, warnings } = outcome;
  const shortfall = shortfallOf(outcome);
  const took = seconds.toFixed(seconds < 10 ? 1 : 0);
  const how = wasStopped ? `Stopped after ${took} s` : `Planned in ${took} s`;
  return element(
    "section",
    { class: "card" },
    element(
      "h2",
      { id: "verdict", class: headline ? "cost" : "" },
      headline?.cost ?? verdictOf(outcome),
    ),
    element(
      "p",
      { class: "hint" },
      headline && shortfall && element("span", { class: "tag failed" }, shortfall),
      headline &&
        element(
          "span",
          { class: headline.isOptimal && !shortfall ? "tag proved" : "tag" },
          headline.quality + (shortfall && " for the rest"),
        ),
      wasStopped && headline ? `${how}: this is the best plan so far.` : `${how}.`,
    ),
    headline && barsOf(headline),
    element(
      "ul",
      { class: "warnings" },
      ...[...allCautions(state), ...warnings].map((it) => element("li", {}, ...worded(it))),
    ),
  );
}

/** @param {Outcome} outcome */
function summaryCard({ summary }) {
  const lines = summary?.flatMap(([label, text]) => [
    element("dt", {}, label),
    element("dd", {}, plainly(text)),
  ]);
  return lines && element("section", { class: "card" }, element("dl", { id: "summary" }, ...lines));
}

/** @param {Outcome} outcome */
function downloadsOf({ withheld }) {
  const buttons = OUTPUTS.map(({ output, label, name }) => {
    const reason = withheld[output];
    const save = async () => {
      if (reason) return notify(`${label}: ${plainly(reason)}.`);
      if (state.run) return notify("A new plan is on its way. Download it when it is ready.");
      own.setAttribute("aria-busy", "true");
      await written(output, name).then(
        (bytes) => download(name, bytes),
        (error) => notify(`${label}: ${plainTextOf(error)}`),
      );
      own.removeAttribute("aria-busy");
    };
    const own = button(label, save, {
      id: `save-${output}`,
      title: reason ? plainly(reason) : name,
    });
    own.classList.toggle("withheld", Boolean(reason));
    return own;
  });
  return element("section", { class: "downloads" }, element("h2", {}, "Download"), ...buttons);
}

export function resultView() {
  const cards = element("div", { class: "cards" });
  const notice = element("div");
  watch(
    ({ result }) => [result],
    ({ result }) => {
      if (!result) return fill(cards);
      const { outcome } = result;
      fill(
        cards,
        headlineCard(result),
        summaryCard(outcome),
        unservedView(outcome),
        downloadsOf(outcome),
      );
    },
  );
  watch(
    ({ result, project, run }) => [result, result?.project === project, !run],
    ({ result, project, run }) => {
      const again = button("Plan again", plan);
      const stale = element("p", { class: "offer" }, "The job has changed since this plan.", again);
      const none = element(
        "p",
        { class: "empty" },
        run ? "Planning…" : "Press Plan to see a plan here.",
      );
      fill(notice, result ? result.project !== project && !run && stale : none);
    },
  );
  return [notice, cards, replayView()];
}
