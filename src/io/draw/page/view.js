// The map and the routes, on four canvases so that playing redraws only what moves.

import { drawAgents, drawSelectedCell, drawSelectedStop } from "./agents.js";
import { page } from "./data.js";
import { element, penFor } from "./dom.js";
import { Floor } from "./floor.js";
import { drawMarks, FACILITY_KINDS } from "./marks.js";
import { drawArrows, drawLinks } from "./passages.js";
import { strokeWalk } from "./routes.js";

/** @import {Camera} from "./camera.js" */
/** @import {Player} from "./player.js" */

const floor = page.map && new Floor(page.map);

/** Those of the job and those of the routes, each once. @param {Player} player */
function facilitiesOf({ plan, walks }) {
  const found = new Map(
    plan.facilities.map((facility) => [String(facility.slice(0, 3)), facility]),
  );
  for (const walk of walks) {
    for (const [kind, vertex, , , name] of walk.stops) {
      if (!FACILITY_KINDS.includes(kind)) continue;
      const [x, y] = walk.point(vertex);
      found.set(String([x, y, kind]), [x, y, kind, name]);
    }
  }
  return [...found.values()];
}

/** With no plan, the targets at fault are also among those that wait. @param {Player} player */
function unroutedOf({ plan }) {
  const atFault = new Set(plan.unserved.map(([target]) => target));
  return plan.unrouted.filter(([, , kind, target]) => kind !== "waiting" || !atFault.has(target));
}

export class View {
  /** All that the still canvases depend on, as they were last drawn. */
  #drawnFor = "";
  /** The time up to which the walked lines are drawn. */
  #drawnTo = 0;

  /** @param {Player} player @param {Camera} camera */
  constructor(player, camera) {
    this.player = player;
    this.camera = camera;
    this.facilities = facilitiesOf(player);
    this.unrouted = unroutedOf(player);
  }

  /** The size of a stop's dot, by the room between stops. */
  get dotRadius() {
    const { plan, stopCount } = this.player;
    const [, , width, height] = plan.box;
    const room =
      this.camera.scale * Math.sqrt((width * height) / (stopCount + plan.unrouted.length + 1));
    return Math.min(5.5, Math.max(1, room / 9));
  }

  draw() {
    const { camera, player } = this;
    const state = String([camera.inSight, camera.scale, devicePixelRatio, player.agent]);
    const isStale = state !== this.#drawnFor;
    this.#drawnFor = state;
    if (isStale) {
      this.#drawStill();
      drawMarks(this.#pen("marks"), this);
    }
    this.#drawWalked(isStale || player.time < this.#drawnTo ? 0 : this.#drawnTo);
    const moving = this.#pen("moving");
    drawSelectedCell(moving, this);
    drawAgents(moving, this);
    drawSelectedStop(moving, this);
  }

  /** @param {string} id */
  #pen(id, wipe = true) {
    const { width, height } = this.camera;
    const pen = penFor(element(id), width, height);
    if (wipe) pen.clearRect(0, 0, width + 1, height + 1);
    return pen;
  }

  /** The listed agent's route stands out from a fleet's. */
  #drawStill() {
    const { camera, player } = this;
    const pen = this.#pen("still");
    if (floor && page.map) {
      floor.draw(pen, camera);
      drawArrows(pen, camera, page.map);
      drawLinks(pen, camera, page.map);
    }
    pen.lineWidth = Math.max(1, 0.4 * this.dotRadius);
    pen.globalAlpha = 0.3;
    for (const walk of player.walks) {
      if (walk !== player.walk) strokeWalk(pen, this, walk, 0, walk.cost);
    }
    pen.globalAlpha = player.walks.length > 1 ? 0.7 : 0.45;
    if (player.walk) strokeWalk(pen, this, player.walk, 0, player.walk.cost);
    pen.globalAlpha = 1;
  }

  /** @param {number} from The time to go on from, or 0 to begin again. */
  #drawWalked(from) {
    const { time, walks } = this.player;
    const pen = this.#pen("walked", from === 0);
    pen.lineWidth = Math.max(1.5, 0.7 * this.dotRadius);
    for (const walk of walks) {
      strokeWalk(pen, this, walk, walk.timetable.costAt(from), walk.timetable.costAt(time));
    }
    this.#drawnTo = time;
  }
}
