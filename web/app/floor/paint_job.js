// Draws a job: its floor, its routes, and its places.

/** @import {Box, Camera} from "../../../src/io/draw/page/camera.js" */
/** @import {Bytes, Mark, Route} from "../engine/messages.js" */
/** @import {Floor} from "./floor.js" */

import { paintCells } from "./paint_cells.js";

/** @typedef {{floor: ?Floor, cells?: ?Bytes, marks: Mark[], routes: Route[],
 *   failed?: [number, number][]}} Sight */

const ROUTE_COLOURS = ["#1f5fbf", "#d1620a", "#1a8a5a", "#a23bb0", "#b0891a", "#0e8ea3"];
const STOP_COLOUR = "#d13b3b";
const FACILITIES = {
  start: { colour: "#1a8a5a", letter: "S" },
  end: { colour: "#1c2430", letter: "E" },
  depot: { colour: "#6b46b8", letter: "D" },
};

/** All that there is to see. @param {Sight} sight @returns {Box} */
export function boxOf({ floor, marks }) {
  if (floor) return [0, 0, floor.width, floor.height];
  const most = (/** @type {0 | 1} */ axis) => marks.reduce((far, it) => Math.max(far, it[axis]), 1);
  return [0, 0, most(0), most(1)];
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Route[]} routes */
function paintRoutes(pen, camera, routes) {
  const lineWidth = Math.min(4, Math.max(1.5, camera.scale / 6));
  Object.assign(pen, { lineWidth, lineJoin: "round", lineCap: "round", globalAlpha: 0.85 });
  for (const [agent, { line, jumps }] of routes.entries()) {
    const landings = new Set([0, ...jumps]);
    pen.strokeStyle = ROUTE_COLOURS[agent % ROUTE_COLOURS.length];
    pen.beginPath();
    for (let k = 0; 2 * k < line.length; k++) {
      pen[landings.has(k) ? "moveTo" : "lineTo"](
        ...camera.toScreen([line[2 * k], line[2 * k + 1]]),
      );
    }
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Sight} sight */
function paintMarks(pen, camera, { marks, floor }) {
  const least = marks.length > 100 ? 1.5 : Math.min(4, camera.width / 100);
  const radius = Math.min(9, Math.max(least, floor ? camera.scale * 0.26 : 0));
  pen.beginPath();
  for (const [column, row, kind] of marks) {
    const [x, y] = camera.toScreen([column, row]);
    if (kind !== "target" || !camera.shows([x, y], radius)) continue;
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  pen.fillStyle = STOP_COLOUR;
  pen.fill();

  const side = Math.max(3 * radius, Math.min(15, camera.width / 30));
  pen.font = `600 ${side * 0.7}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  for (const [column, row, kind] of marks) {
    if (kind === "target") continue;
    const [x, y] = camera.toScreen([column, row]);
    pen.fillStyle = FACILITIES[kind].colour;
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, side / 4);
    pen.fill();
    pen.fillStyle = "#fff";
    pen.fillText(FACILITIES[kind].letter, x, y + side / 20);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {[number, number][]} places */
function paintFailures(pen, camera, places) {
  const arm = Math.min(11, Math.max(6, camera.scale * 0.36));
  pen.beginPath();
  for (const [x, y] of places.map((place) => camera.toScreen(place))) {
    for (const side of [-1, 1]) {
      pen.moveTo(x - arm, y - side * arm);
      pen.lineTo(x + arm, y + side * arm);
    }
  }
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: 5 }).stroke();
  Object.assign(pen, { strokeStyle: "#1c2430", lineWidth: 2.5 }).stroke();
}

/** Clears the canvas, at the camera's size, and draws.
 * @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Sight} sight */
export function paintJob(canvas, camera, sight) {
  canvas.width = Math.round(camera.width * devicePixelRatio);
  canvas.height = Math.round(camera.height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) return null;
  pen.scale(devicePixelRatio, devicePixelRatio);
  if (sight.floor) paintCells(pen, camera, sight.floor, sight.cells ?? sight.floor.cells);
  paintRoutes(pen, camera, sight.routes);
  paintMarks(pen, camera, sight);
  paintFailures(pen, camera, sight.failed ?? []);
  return pen;
}
