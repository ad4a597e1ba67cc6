import { Walk } from "./walk.js";

/** @import {Point} from "./camera.js" */
/** @import {PlanData} from "./data.js" */

/** One plan, at one moment, and what is chosen in it. It knows nothing of the document. */
export class Player {
  /** @param {PlanData} plan @param {() => void} onChange */
  constructor(plan, onChange) {
    this.plan = plan;
    this.onChange = onChange;
    this.walks = plan.routes.map((route, agent) => new Walk(route, agent));
    this.stopCount = this.walks.reduce((sum, walk) => sum + walk.stops.length, 0);
    const timetables = this.walks.map((walk) => walk.timetable);
    this.ends = timetables.reduce((last, { ends }) => Math.max(last, ends), 0);
    this.begins = timetables.reduce((first, { begins }) => Math.min(first, begins), this.ends);
    this.duration = this.ends - this.begins;
    this.time = this.begins;
    /** The agent whose stops are listed. */
    this.agent = 0;
    /** The last of them that it has reached. */
    this.stop = 0;
    /** A place with no stop that the reader has asked about. @type {?Point} */
    this.inspected = null;
    /** When the last frame was played; null while paused. @type {?number} */
    this.lastFrame = null;
  }

  get isPlaying() {
    return this.lastFrame !== null;
  }

  /** The listed agent's; null if it has no stops. */
  get walk() {
    return this.walks[this.agent]?.stops.length ? this.walks[this.agent] : null;
  }

  /** @param {number} agent */
  listAgent(agent) {
    this.#choose(agent, this.walks[agent].timetable.stopAt(this.time), this.time);
  }

  /** @param {number} time */
  seek(time) {
    const within = Math.min(this.ends, Math.max(this.begins, time));
    this.#choose(this.agent, this.walk?.timetable.stopAt(within) ?? 0, within);
  }

  rewind() {
    this.#choose(this.agent, 0, this.begins);
  }

  /** Pauses at the last or the next whole tick. @param {-1 | 1} change */
  tick(change) {
    if (!this.plan.ticks) return;
    this.lastFrame = null;
    this.seek((change > 0 ? Math.floor(this.time) : Math.ceil(this.time)) + change);
  }

  /** Pauses at a stop. @param {number} stop @param {number} [agent] */
  goToStop(stop, agent = this.agent) {
    const walk = this.walks[agent];
    if (!walk?.stops.length) return;
    const within = Math.min(walk.stops.length - 1, Math.max(0, stop));
    this.lastFrame = null;
    this.#choose(agent, within, walk.timetable.arrival(within));
  }

  /** Pauses, to tell of a place. @param {Point} point */
  inspect(point) {
    this.lastFrame = null;
    this.inspected = point;
    this.onChange();
  }

  toggle() {
    this.lastFrame = this.isPlaying || this.duration === 0 ? null : performance.now();
    if (this.isPlaying && this.time >= this.ends) this.rewind();
    this.onChange();
  }

  /** At a speed of 1, a stop takes half a second and a tick a quarter, but a plan takes from
   * 6 seconds to 2 minutes. @param {number} speed */
  advance(speed) {
    if (this.lastFrame === null) return;
    const now = performance.now();
    const usual = this.plan.ticks ? this.duration / 4 : this.stopCount / this.walks.length / 2;
    const seconds = Math.min(120, Math.max(6, usual));
    this.seek(this.time + ((now - this.lastFrame) / 1000 / seconds) * speed * this.duration);
    this.lastFrame = this.time < this.ends ? now : null;
  }

  /** @param {number} agent @param {number} stop @param {number} time */
  #choose(agent, stop, time) {
    this.agent = agent;
    this.stop = stop;
    this.time = time;
    this.inspected = null;
    this.onChange();
  }
}
