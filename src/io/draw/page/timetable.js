// Where an agent is at each moment. Between stops it walks, and at a stop it may wait and work.

import { lastUpTo } from "./search.js";

/** @import {RouteData} from "./data.js" */

/**
 * @typedef {[arrives: number, waitsFrom: number, waitsUntil: number, leaves: number]} StayData
 * @typedef {{begins: number, ends: number, stays: StayData[]}} TimetableData
 * @typedef {{doing: "waiting" | "working", from: number, until: number}} Activity
 */

export class Timetable {
  /** In a plan with no times, time is cost, and no stop takes any. @param {RouteData} route */
  constructor({ timetable, stops, cost }) {
    this.stops = stops;
    this.cost = cost;
    this.stays = timetable?.stays;
    this.begins = timetable?.begins ?? 0;
    this.ends = timetable?.ends ?? cost;
  }

  /** @param {number} stop */
  arrival(stop) {
    return this.stays?.[stop][0] ?? this.stops[stop][2];
  }

  /** The last stop that has been reached. @param {number} time */
  stopAt(time) {
    return lastUpTo(this.stops.length, (k) => this.arrival(k), time);
  }

  /** How much has been walked. @param {number} time */
  costAt(time) {
    if (time >= this.ends) return this.cost;
    if (!this.stays?.length) return this.stays ? 0 : time;
    const k = this.stopAt(time);
    const [cost, leaves] = [this.stops[k][2], this.stays[k][3]];
    if (time <= leaves) return cost;
    const [nextCost, arrives] = [
      this.stops[k + 1]?.[2] ?? this.cost,
      this.stays[k + 1]?.[0] ?? this.ends,
    ];
    return cost + ((nextCost - cost) * (time - leaves)) / (arrives - leaves);
  }

  /** Null unless the agent is held at a stop. @param {number} time @returns {?Activity} */
  activityAt(time) {
    const stay = this.stays?.[this.stopAt(time)];
    if (!stay || time < stay[0] || time >= stay[3]) return null;
    const part = stay.findIndex((end) => time < end);
    return { doing: part === 2 ? "waiting" : "working", from: stay[part - 1], until: stay[part] };
  }
}
