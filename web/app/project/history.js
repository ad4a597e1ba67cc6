// Changes to the project, and their undoing.

/** @import {Job} from "../engine/messages.js" */
/** @import {Project} from "./project.js" */

import { state, update } from "../store.js";
import { newId, withKeys } from "./project.js";

const MOST_STEPS = 200;

/** The field whose typing made the last change. */
let typedIn = "";

/** @param {Project} changed @param {string} [field] Keystrokes in one field are undone together. */
export function change(changed, field = "") {
  if (!state.project) return;
  const own = state.project.isExample ? { id: newId(), isExample: false } : {};
  const isSameStep = field !== "" && field === typedIn && state.past.length > 0;
  typedIn = field;
  const past = isSameStep ? state.past : [...state.past.slice(-MOST_STEPS), state.project];
  update({ project: { ...changed, ...own }, past, future: [] });
}

/** @param {Job} job @param {string} [field] */
export function changeJob(job, field) {
  if (state.project) change({ ...state.project, job }, field);
}

/** @param {Job} keys Those that are undefined are taken out. @param {string} [field] */
export function setKeys(keys, field) {
  if (state.project) changeJob(withKeys(state.project.job, keys), field);
}

/** A change that takes a while to work out is worked out again if the project changes meanwhile.
 * @param {(project: ?Project) => Promise<Project>} revise */
export async function revised(revise) {
  for (;;) {
    const before = state.project;
    const after = await revise(before);
    if (state.project === before) return after;
  }
}

export const isTyping = () => typedIn !== "";

/** @param {"past" | "future"} from @param {"past" | "future"} to */
function step(from, to) {
  const [now, then] = [state.project, state[from].at(-1)];
  if (!now || !then) return;
  typedIn = "";
  const project = { ...then, id: now.id, isExample: false };
  update({ project, [from]: state[from].slice(0, -1), [to]: [...state[to], now] });
}

export const undo = () => step("past", "future");
export const redo = () => step("future", "past");
