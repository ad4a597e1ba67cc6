// All that the page shows. Nothing in it is changed in place, so views compare by identity.

/** @import {Description, Outcome, Preview, Progress, Table} from "./engine/messages.js" */
/** @import {Fault} from "./faults.js" */
/** @import {Floor} from "./floor/floor.js" */
/** @import {Project} from "./project/project.js" */

/**
 * @typedef {{began: number, isAutomatic: boolean, stoppedAt?: number, progress?: Progress}} Run
 * @typedef {{outcome: Outcome, project: Project, seconds: number}} Result
 * @typedef {"settings" | "floor" | "plan"} Tab
 *
 * @typedef {object} State
 * @property {Description} description
 * @property {"start" | "work"} screen The project stays open behind the start screen.
 * @property {?Project} project
 * @property {Project[]} past For undo, the latest last.
 * @property {Project[]} future
 * @property {?Floor} floor
 * @property {?Table} table
 * @property {?Preview} preview
 * @property {boolean} isReading
 * @property {?Fault} fault Why the job cannot be read or planned.
 * @property {string[]} notices What went wrong outside the job, until it is dismissed.
 * @property {?Run} run
 * @property {?Result} result
 * @property {Tab} tab
 */

/** What belongs to one project, as it is before that is read. */
export const UNREAD = {
  past: [],
  future: [],
  floor: null,
  table: null,
  preview: null,
  fault: null,
  result: null,
};

/** @type {State} */
export let state = {
  ...UNREAD,
  description: { version: "", options: {}, roles: [] },
  screen: "start",
  project: null,
  isReading: false,
  notices: [],
  run: null,
  tab: "floor",
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  for (const watcher of watchers) watcher();
}

/** Calls `react` now, and whenever one of the values that `select` gives has changed.
 * @param {(state: State) => unknown[]} select @param {(state: State) => void} react */
export function watch(select, react) {
  /** @type {?unknown[]} */
  let last = null;
  const check = () => {
    const [before, now] = [last, select(state)];
    last = now;
    if (!before || now.some((value, k) => value !== before[k])) react(state);
  };
  watchers.push(check);
  check();
}

/** @param {string} notice */
export const notify = (notice) => update({ notices: [...new Set([...state.notices, notice])] });
