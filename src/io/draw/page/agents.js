// What moves on the map: the agents, and the selection.

import { page } from "./data.js";
import { MOST_LABELS } from "./marks.js";
import {
  AMBER,
  drawAgentDisc,
  drawDashes,
  drawProgress,
  strokeSelection,
  traceCircle,
} from "./symbols.js";

/** @import {Point} from "./camera.js" */
/** @import {Pen} from "./dom.js" */
/** @import {View} from "./view.js" */
/** @import {Walk} from "./walk.js" */

const LARGEST_AGENT = 10;
const MOST_FANNED_OUT = 12;

/** Agents that keep apart must look it, so they are no larger than their cells. @param {View} view */
function agentRadius({ camera, player }) {
  const least = player.plan.ticks ? 2.5 : 7;
  return page.map ? Math.min(LARGEST_AGENT, Math.max(least, 0.45 * camera.scale)) : LARGEST_AGENT;
}

/** A dotted line from the agent to the delivery of each load that it has on board.
 * @param {Pen} pen @param {View} view @param {Walk} walk @param {Point} at */
function drawTies(pen, { camera, player }, walk, at) {
  if (player.stopCount > MOST_LABELS || player.time < walk.timetable.begins) return;
  const reached = walk.timetable.stopAt(player.time);
  pen.lineWidth = 1.5;
  pen.strokeStyle = walk.colour;
  for (const [, vertex, , , , extras] of walk.stops.slice(reached + 1)) {
    if ((extras?.pickup ?? Infinity) > reached) continue;
    drawDashes(pen, at, camera.toScreen(walk.point(vertex)), [0.5, 4]);
  }
}

/** @param {Pen} pen @param {View} view @param {Walk} walk @param {Point} at */
function drawAgent(pen, view, walk, at) {
  const { time, walks } = view.player;
  const radius = agentRadius(view);
  const activity = walk.timetable.activityAt(time);
  drawTies(pen, view, walk, at);
  if (activity) {
    const { doing, from, until } = activity;
    const colour = doing === "waiting" ? AMBER : walk.colour;
    drawProgress(pen, at, (radius * 5) / 3, colour, (time - from) / (until - from));
  }
  pen.globalAlpha = time < walk.timetable.begins ? 0.35 : 1;
  drawAgentDisc(pen, at, radius, walk.colour, walks.length > 1 ? `${walk.agent}` : "");
  pen.globalAlpha = 1;
}

/** Agents on one spot stand in a circle around it. @param {Pen} pen @param {View} view */
export function drawAgents(pen, view) {
  const { camera, player } = view;
  /** @type {Map<string, Walk[]>} */
  const crowds = new Map();
  for (const walk of player.walks.filter(({ stops }) => stops.length > 0)) {
    const spot = String(walk.pointAtTime(player.time));
    if (!crowds.has(spot)) crowds.set(spot, []);
    crowds.get(spot)?.push(walk);
  }
  for (const crowd of crowds.values()) {
    const [x, y] = camera.toScreen(crowd[0].pointAtTime(player.time));
    const turn = (2 * Math.PI) / Math.min(MOST_FANNED_OUT, crowd.length);
    const reach = crowd.length > 1 ? (0.9 * agentRadius(view)) / Math.sin(turn / 2) : 0;
    crowd.forEach((walk, k) => {
      drawAgent(pen, view, walk, [x - reach * Math.cos(k * turn), y - reach * Math.sin(k * turn)]);
    });
  }
}

/** A frame around the place that was asked about, or the chosen stop's bin.
 * @param {Pen} pen @param {View} view */
export function drawSelectedCell(pen, { camera, player }) {
  const point = player.inspected ?? (player.isPlaying ? null : player.walk?.aimOf(player.stop));
  if (!point) return;
  const [x, y] = camera.toScreen(point);
  const side = Math.max(16, page.map ? camera.scale + 4 : 0);
  pen.beginPath();
  pen.rect(x - side / 2, y - side / 2, side, side);
  strokeSelection(pen);
}

/** The ring is wider than an agent, who usually stands there. @param {Pen} pen @param {View} view */
export function drawSelectedStop(pen, view) {
  const { inspected, isPlaying, walk, stop } = view.player;
  if (inspected || isPlaying || !walk) return;
  traceCircle(pen, view.camera.toScreen(walk.standOf(stop)), agentRadius(view) + 3);
  strokeSelection(pen);
}
