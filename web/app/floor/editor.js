// The floor on a canvas, to look at and to draw on, by pointer or by keyboard.

/** @import {Point} from "../../../src/io/draw/page/camera.js" */
/** @import {Bytes} from "../engine/messages.js" */
/** @import {Cell} from "./floor.js" */
/** @import {Tool} from "./toolbar.js" */

import { Camera } from "../../../src/io/draw/page/camera.js";
import { attachGestures } from "../../../src/io/draw/page/gestures.js";
import { button, element, fill } from "../dom.js";
import { changeJob } from "../project/history.js";
import { state, watch } from "../store.js";
import { Brush } from "./brush.js";
import { lettersOf, withPlace } from "./edits.js";
import { contains, indexOf, placeAt } from "./floor.js";
import { boxOf, paintJob } from "./paint_job.js";
import { TOOLS, toolbar } from "./toolbar.js";

const KEYS_HINT = "Arrow keys move, Space uses the tool, Shift with an arrow paints, + and − zoom.";
const MARK_PIXELS = 6;
const ZOOM_STEP = 1.5;

/** @type {Record<string, Cell>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const CELL_WORDS = { "#": "wall", "?": "unknown", "~": "ruled out", ">": "one way, right" };
Object.assign(CELL_WORDS, { "<": "one way, left", "^": "one way, up", v: "one way, down" });

const canvas = element("canvas", { id: "floor", tabindex: 0, role: "application" });
const hint = element("span", { class: "hint" });
const position = element("span", { class: "position", "aria-live": "polite" });
const camera = new Camera({ margin: 16, closest: 90, onChange: redraw });

/** @type {Tool} */
let tool = "look";
/** @type {?Cell} */
let cursor = null;
/** What has been painted, until the floor is read again. @type {?Bytes} */
let draft = null;
/** @type {?Brush} */
let brush = null;
let frame = 0;

/** The cells that a mark covers on each side of its own. */
const reach = () => Math.floor(MARK_PIXELS / camera.scale);

function sight() {
  const { floor, preview, result, project, fault, run, isReading } = state;
  // The last route stays while the next is on its way, or it would flicker.
  const isFresh = result?.project === project || (!fault && (run || isReading));
  const { routes = [], failed = [] } = (isFresh && result?.outcome) || {};
  return { floor, cells: draft, marks: preview?.marks ?? [], routes, failed };
}

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    const pen = paintJob(canvas, camera, sight());
    if (!pen || !cursor) return;
    const side = Math.max(6, camera.scale);
    const [x, y] = camera.toScreen([cursor[0] + 0.5, cursor[1] + 0.5]);
    Object.assign(pen, { strokeStyle: "#1f5fbf", lineWidth: 2 });
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  });
}

/** @param {?Cell} cell */
function pointAt(cell) {
  const { floor } = state;
  cursor = floor && cell && contains(floor, cell) ? cell : null;
  redraw();
  if (!floor || !cursor) return fill(position);
  const [x, y] = cursor;
  const place = placeAt(floor, cursor);
  const where = typeof place === "string" ? place : place.join(", ") + (floor.inMetres ? " m" : "");
  const ground = CELL_WORDS[String.fromCharCode(floor.cells[indexOf(floor, cursor)])];
  const mark = state.preview?.marks.find(
    (it) => Math.floor(it[0]) === x && Math.floor(it[1]) === y,
  );
  fill(position, [where, ground, mark?.[2].replace("target", "stop")].filter(Boolean).join(" · "));
}

/** @param {Point} pixel @returns {Cell} */
function cellAt(pixel) {
  const [x, y] = camera.toScene(pixel);
  return [Math.floor(x), Math.floor(y)];
}

/** Null unless the tool paints. @param {Cell} cell */
function beginStroke(cell) {
  const { floor, project } = state;
  if (!floor || !project) return null;
  if (tool !== "wall" && tool !== "arrow" && tool !== "slow" && tool !== "erase") return null;
  draft = lettersOf(project.job, floor);
  brush = new Brush(tool, floor, draft, cell);
  redraw();
  return brush;
}

function endStroke() {
  const ended = brush;
  brush = null;
  ended?.lift(reach());
}

/** @param {Cell} cell */
function useTool(cell) {
  const { floor, project } = state;
  pointAt(cell);
  if (!floor || !project || !cursor) return;
  if (tool === "stop" || tool === "start" || tool === "agent" || tool === "depot") {
    changeJob(withPlace(project.job, floor, tool, cell, reach()));
  } else if (beginStroke(cell)) {
    endStroke();
  }
}

/** @param {Point} pixel */
function takeDrag(pixel) {
  return (
    beginStroke(cellAt(pixel)) && {
      move(/** @type {Point} */ to) {
        brush?.moveTo(cellAt(to));
        pointAt(cellAt(to));
      },
      end: endStroke,
      cancel() {
        brush = draft = null;
        redraw();
      },
    }
  );
}

/** @param {Cell} step @param {boolean} paints */
function moveCursor([across, down], paints) {
  const from = cursor ?? cellAt([camera.width / 2, camera.height / 2]);
  // Where cells are tiny, a step is still one that can be seen.
  const cells = Math.ceil(4 / camera.scale);
  /** @type {Cell} */
  const to = [from[0] + across * cells, from[1] + down * cells];
  if (!state.floor || !contains(state.floor, to)) return;
  if (paints) beginStroke(from)?.moveTo(to);
  endStroke();
  pointAt(to);
  if (!camera.shows(camera.toScreen([to[0] + 0.5, to[1] + 0.5]))) camera.centreOn(to);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in STEPS) moveCursor(STEPS[key], event.shiftKey);
  else if ((key === " " || key === "Enter") && cursor) useTool(cursor);
  else if (key === "+" || key === "=") camera.zoom(ZOOM_STEP);
  else if (key === "-") camera.zoom(1 / ZOOM_STEP);
  else return;
  event.preventDefault();
}

function followState() {
  let box = "";
  watch(
    ({ floor, isReading }) => [floor, isReading],
    ({ isReading }) => {
      if (!brush && !isReading) draft = null;
    },
  );
  watch(
    ({ floor, preview, result, run, isReading }) => [floor, preview, result, !run, isReading],
    () => {
      const now = boxOf(sight());
      if (String(now) !== box) camera.fit(now);
      box = String(now);
      pointAt(cursor);
    },
  );
}

export function editorView() {
  canvas.setAttribute("aria-label", `The floor. ${KEYS_HINT}`);
  canvas.addEventListener("keydown", onKey);
  canvas.addEventListener("focus", () => {
    if (!canvas.matches(":focus-visible")) return;
    fill(hint, KEYS_HINT);
    pointAt(cursor ?? cellAt([camera.width / 2, camera.height / 2]));
  });
  canvas.addEventListener("blur", () => fill(hint, TOOLS[tool].hint));
  attachGestures(canvas, camera, {
    takeDrag,
    onTap: (pixel) => useTool(cellAt(pixel)),
    onHover: (pixel) => pointAt(pixel && cellAt(pixel)),
  });
  new ResizeObserver(() => {
    if (canvas.clientWidth > 0) camera.resize(canvas.clientWidth, canvas.clientHeight);
  }).observe(canvas);
  followState();

  const tools = toolbar((chosen) => {
    tool = chosen;
    canvas.dataset.tool = tool;
    fill(hint, TOOLS[tool].hint);
  });
  const zoom = element(
    "div",
    { class: "zoom" },
    button("+", () => camera.zoom(ZOOM_STEP), { "aria-label": "Zoom in" }),
    button("−", () => camera.zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
    button("Fit", () => camera.fit()),
  );
  const empty = element("p", { class: "empty" });
  watch(
    ({ floor, preview, isReading, fault }) => [!floor && !preview?.marks.length, isReading, fault],
    ({ floor, preview, isReading, fault }) => {
      const why = fault ? "The floor cannot be shown yet." : "There is no floor to show.";
      fill(empty, !floor && !preview?.marks.length && (isReading ? "Reading…" : why));
    },
  );
  return element(
    "div",
    { class: "editor" },
    tools,
    element("div", { class: "board" }, canvas, empty),
    element("div", { class: "spread status" }, hint, position, zoom),
  );
}
