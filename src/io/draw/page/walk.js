import { page } from "./data.js";
import { lastUpTo } from "./search.js";
import { TickTimetable } from "./ticks.js";
import { Timetable } from "./timetable.js";

/** @import {Point} from "./camera.js" */
/** @import {RouteData} from "./data.js" */

/** A route, with its cost spread evenly between one stop and the next. */
export class Walk {
  /** @param {RouteData} route @param {number} agent */
  constructor(route, agent) {
    this.agent = agent;
    this.line = route.line;
    this.stops = route.stops;
    this.timetable = route.ticks ? new TickTimetable(route, route.ticks) : new Timetable(route);
    this.cost = this.timetable.cost;
    /** The cost in cells of each link that it takes, by the vertex where that lands. */
    this.jumps = new Map(route.jumps);
    this.colour = page.palette[agent % page.palette.length];
    this.costs = new Float64Array(route.line.length / 2);
    let from = 0;
    for (const [, vertex, cost] of route.ticks ? [] : route.stops) {
      this.spread(from, vertex, cost);
      from = vertex;
    }
    this.spread(from, this.costs.length - 1, this.cost);
  }

  /** @param {number} from @param {number} to @param {number} cost The cost at `to`. */
  spread(from, to, cost) {
    if (to <= from) return;
    const { costs, line } = this;
    let length = 0;
    for (let k = from + 1; k <= to; k++) {
      const leg = Math.hypot(line[2 * k] - line[2 * k - 2], line[2 * k + 1] - line[2 * k - 1]);
      length += this.jumps.get(k) ?? leg;
      costs[k] = length;
    }
    const rate = length > 0 ? (cost - costs[from]) / length : 0;
    for (let k = from + 1; k < to; k++) costs[k] = costs[from] + costs[k] * rate;
    costs[to] = cost;
  }

  /** @param {number} vertex @returns {Point} */
  point(vertex) {
    return [this.line[2 * vertex], this.line[2 * vertex + 1]];
  }

  /** Where the agent stands at a stop. @param {number} stop */
  standOf(stop) {
    return this.point(this.stops[stop][1]);
  }

  /** The cell that a stop serves from beside, if any. @param {number} stop */
  aimOf(stop) {
    return this.stops[stop][5]?.aim;
  }

  /** @param {number} time */
  pointAtTime(time) {
    return this.pointAt(this.timetable.costAt(time));
  }

  /** @param {number} cost */
  vertexAt(cost) {
    return lastUpTo(this.costs.length, (k) => this.costs[k], cost);
  }

  /** @param {number} cost @returns {Point} */
  pointAt(cost) {
    const k = this.vertexAt(cost);
    const [x, y] = this.point(k);
    if (k + 1 >= this.costs.length || this.costs[k + 1] <= this.costs[k]) return [x, y];
    const share = (cost - this.costs[k]) / (this.costs[k + 1] - this.costs[k]);
    const [nextX, nextY] = this.point(k + 1);
    return [x + (nextX - x) * share, y + (nextY - y) * share];
  }
}
