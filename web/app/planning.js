// Runs the search, and has the files of its plan written.

/** @import {Project} from "./project/project.js" */

import { guarded } from "./crashes.js";
import { Engine, Failure } from "./engine/engine.js";
import { faultOf } from "./faults.js";
import { readProject, showRows } from "./reading.js";
import { notify, state, update } from "./store.js";
import { plainTextOf } from "./wording.js";

const SMALL = { targets: 150, cells: 1_000_000, seconds: 2 };

const planner = new Engine();
let stopping = new AbortController();
/** @type {Promise<void>} */
let searching = Promise.resolve();
/** The searches that the user has asked for, and that have not ended. */
let asked = 0;

/** @param {Project} project @param {boolean} isAutomatic @param {AbortSignal} stop */
async function search(project, isAutomatic, stop) {
  const began = performance.now();
  const isOpen = () => state.project?.id === project.id || state.past.includes(project);
  // The worker lets go of the last plan, so its downloads are gone.
  update({ run: { began, isAutomatic }, result: isAutomatic ? state.result : null, fault: null });
  try {
    const outcome = await planner.ask("plan", { job: project.job }, project.files, {
      stop,
      onProgress: (progress) => state.run && update({ run: { ...state.run, progress } }),
    });
    const result = { outcome, project, seconds: (performance.now() - began) / 1000 };
    if (!isOpen()) return;
    update({ result, tab: isAutomatic ? state.tab : "plan" });
    const lines = outcome.unserved.listed.map(({ line }) => line).filter(Boolean);
    const first = [...new Set(lines)].sort((a, b) => a - b).slice(0, 20);
    if (first.length > 0) showRows(project, first);
  } catch (error) {
    update({ result: null });
    if (state.project !== project) return;
    if (error instanceof Failure && error.kind === "abandoned") return;
    const fault = faultOf(error, project);
    update({ fault });
    if (fault.line) showRows(project, [fault.line]);
  } finally {
    update({ run: null });
  }
}

/** Ends the search under way, if any, and plans the project as it then is.
 * @param {{isAutomatic?: boolean}} [how] */
export function plan({ isAutomatic = false } = {}) {
  stopping.abort();
  stopping = new AbortController();
  const { signal } = stopping;
  asked += isAutomatic ? 0 : 1;
  searching = searching.then(async () => {
    await readProject();
    const { project, fault } = state;
    if (project && !signal.aborted && (!fault || fault.mayPass)) {
      await guarded("planning", project, () => search(project, isAutomatic, signal));
    }
    asked -= isAutomatic ? 0 : 1;
    if (!isAutomatic && state.project !== project) planIfSmall();
  });
}

/** The search ends soon, with its best plan so far. */
export function stop() {
  stopping.abort();
  if (state.run) update({ run: { ...state.run, stoppedAt: performance.now() } });
}

/** The search ends at once, with no plan. */
export function abandon() {
  stopping.abort();
  if (state.run) planner.abandon();
}

/** Plans a job that is quick enough to follow each change. */
export function planIfSmall() {
  const { project, preview, floor, fault, result } = state;
  if (!project || !preview || fault || asked > 0) return;
  const { time_limit: limit = 0, end } = project.job;
  const hasWork = preview.targets > 0 || Array.isArray(end);
  const isSmall =
    preview.targets <= SMALL.targets &&
    (floor ? floor.width * floor.height : 0) <= SMALL.cells &&
    Math.max(Number(limit), result?.seconds ?? 0) <= SMALL.seconds;
  if (hasWork && isSmall && result?.project !== project) plan({ isAutomatic: true });
}

/** One of the last plan's files. @param {string} output @param {string} name Gives its format. */
export async function written(output, name) {
  const files = state.result?.project.files ?? [];
  try {
    return (await planner.ask("write", { output, name }, files)).attachments.file;
  } catch (error) {
    if (error instanceof Failure && error.endedWorker && state.result) {
      update({ result: null });
      notify(`The plan was lost while ${name} was written. ${plainTextOf(error)}`);
    }
    throw error;
  }
}
