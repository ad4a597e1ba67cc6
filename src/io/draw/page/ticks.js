// The timetable of agents that keep out of each other's way. Time is in ticks, and what has been
// walked is in steps, since a route's cost also counts its waits.

import { lastUpTo } from "./search.js";
import { Timetable } from "./timetable.js";

/** @import {RouteData} from "./data.js" */
/** @import {Activity} from "./timetable.js" */

/**
 * @typedef {{origin: number, seconds: number}} TickClock The time of tick 0, and a tick's length.
 * @typedef {[from: number, until: number, stepsBefore: number, isWork: boolean]} PauseData
 * @typedef {{begins: number, ends: number, steps: number, stops: number[],
 *   pauses: PauseData[]}} TickData `stops` has each stop's tick.
 */

export class TickTimetable extends Timetable {
  /** @param {RouteData} route @param {TickData} ticks */
  constructor(route, ticks) {
    super(route);
    this.ticks = ticks;
    this.cost = ticks.steps;
    this.begins = ticks.begins;
    this.ends = ticks.ends;
  }

  /** @param {number} stop */
  arrival(stop) {
    return this.ticks.stops[stop];
  }

  /** The last pause that has begun. @param {number} time @returns {PauseData} */
  pauseAt(time) {
    const { pauses } = this.ticks;
    const pause = pauses[lastUpTo(pauses.length, (k) => pauses[k][0], time)];
    return pause && pause[0] <= time ? pause : [0, 0, 0, false];
  }

  /** @param {number} time */
  costAt(time) {
    const [, until, stepsBefore] = this.pauseAt(time);
    return Math.min(this.cost, stepsBefore + Math.max(0, time - until));
  }

  /** @param {number} time @returns {?Activity} */
  activityAt(time) {
    const [from, until, , isWork] = this.pauseAt(time);
    if (time >= until || time < this.begins) return null;
    return { doing: isWork ? "working" : "waiting", from: Math.max(from, this.begins), until };
  }
}
