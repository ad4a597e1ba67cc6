// The choice of a tool.

/** @import {State} from "../store.js" */
/** @import {Painting} from "./brush.js" */
/** @import {Placing} from "./edits.js" */

import { element } from "../dom.js";
import { rowsOf } from "../project/project.js";
import { watch } from "../store.js";

/** @typedef {"look" | Painting | Placing} Tool */

/** @type {Record<Tool, {label: string, sign: string, hint: string}>} */
export const TOOLS = {
  look: { label: "Look", sign: "✥", hint: "Drag to move the floor, and scroll or pinch to zoom." },
  wall: { label: "Wall", sign: "", hint: "Drag to paint walls." },
  arrow: {
    label: "Arrow",
    sign: "›",
    hint: "Drag along a one-way aisle, or click to turn an arrow.",
  },
  slow: { label: "Slow", sign: "", hint: "Drag to paint floor that costs five times as much." },
  erase: {
    label: "Erase",
    sign: "×",
    hint: "Drag over walls, arrows and places to take them away.",
  },
  stop: { label: "Stop", sign: "", hint: "Click to place a stop, and again to take it away." },
  start: { label: "Start", sign: "S", hint: "Click to move the start." },
  agent: {
    label: "Another start",
    sign: "+",
    hint: "Click to add a picker or robot that starts there.",
  },
  depot: { label: "Depot", sign: "D", hint: "Click to place a depot, and again to take it away." },
};

/** Why a tool cannot be used; empty if it can. @param {Tool} tool @param {State} state */
function obstacleTo(tool, { floor, project }) {
  if (tool === "look") return "";
  if (!floor?.places) return "This needs a floor, with fewer stops";
  if (tool === "stop" && typeof project?.job.targets === "string") return "The stops are in a file";
  const paints = tool === "wall" || tool === "arrow" || tool === "slow";
  return paints && !floor.letters ? "This floor is changed in its own file" : "";
}

/** @param {(tool: Tool) => void} onChoice */
export function toolbar(onChoice) {
  const tools = /** @type {Tool[]} */ (Object.keys(TOOLS));
  const radios = tools.map((tool) =>
    element("input", { type: "radio", name: "tool", value: tool, onchange: () => onChoice(tool) }),
  );
  const labels = tools.map((tool, k) => {
    const sign = element("i", { class: `sign ${tool}`, "aria-hidden": "true" }, TOOLS[tool].sign);
    return element("label", {}, radios[k], sign, TOOLS[tool].label);
  });
  /** @param {Tool} tool */
  const choose = (tool) => {
    radios[tools.indexOf(tool)].checked = true;
    onChoice(tool);
  };
  let hadFloor = false;
  watch(
    ({ floor, project }) => [floor, project?.job.targets],
    (state) => {
      for (const [k, tool] of tools.entries()) {
        labels[k].title = obstacleTo(tool, state);
        radios[k].disabled = labels[k].title !== "";
      }
      const isNewDrawing = !hadFloor && state.floor && rowsOf(state.project?.job ?? {});
      hadFloor = state.floor !== null;
      if (isNewDrawing) choose("stop");
      if (!radios.some(({ checked, disabled }) => checked && !disabled)) choose("look");
    },
  );
  return element("div", { class: "tools", role: "radiogroup", "aria-label": "Tool" }, ...labels);
}
