// Reads the project again at each change, for its floor, its first rows and its faults.

/** @import {Project} from "./project/project.js" */

import { guarded } from "./crashes.js";
import { Failure } from "./engine/engine.js";
import { reader } from "./engine/reader.js";
import { faultOf } from "./faults.js";
import { floorKeysOf, floorOf } from "./floor/floor.js";
import { fileNamed, only } from "./project/project.js";
import { tableOf } from "./project/sources.js";
import { state, update } from "./store.js";

const TABLE_KEYS = [
  "targets",
  "targets_sheet",
  "targets_encoding",
  "columns",
  "bins",
  "bins_sheet",
];

/** Gives the last answer again while the question stays the same. @template Answer */
class LastAnswer {
  /** @type {?{question: string, answer: Promise<Answer>}} */
  #last = null;

  /** @param {Project} project @param {unknown} keys @param {() => Promise<Answer>} ask */
  to({ files }, keys, ask) {
    const question = JSON.stringify([keys, files.map(({ id }) => id)]);
    if (this.#last?.question !== question) this.#last = { question, answer: ask() };
    return this.#last.answer;
  }
}

/** @type {LastAnswer<Awaited<ReturnType<typeof floorOf>>>} */
const floors = new LastAnswer();
/** @type {LastAnswer<Awaited<ReturnType<typeof tableOf>>>} */
const tables = new LastAnswer();

/** Shows the first rows of the stops' table, and those on these lines.
 * @param {Project} project @param {number[]} lines */
export async function showRows(project, lines) {
  const use = fileNamed(project, project.job.targets)?.survey.use;
  const keys = [only(project.job, TABLE_KEYS), floorKeysOf(project.job).job, lines];
  const table =
    use && use !== "waypoints"
      ? await tables.to(project, keys, () => tableOf(project, "targets", lines)).catch(() => null)
      : null;
  if (state.project === project) update({ table });
}

/** @param {Project} project */
async function read(project) {
  const isCurrent = () => state.project === project;
  try {
    const floor = await floors.to(project, floorKeysOf(project.job), () => floorOf(project));
    if (state.project?.id === project.id) update({ floor });
  } catch (error) {
    if (isCurrent()) update({ floor: null, preview: null, fault: faultOf(error, project) });
    return showRows(project, []);
  }
  if (!isCurrent()) return;
  try {
    const preview = await reader.ask("job", { job: project.job }, project.files);
    const failure = preview.fault && new Failure({ kind: "input", text: preview.fault });
    if (isCurrent()) update({ preview, fault: failure ? faultOf(failure, project) : null });
  } catch (error) {
    if (isCurrent()) update({ preview: null, fault: faultOf(error, project) });
  }
  if (isCurrent()) await showRows(project, state.fault?.line ? [state.fault.line] : []);
}

/** @type {Promise<void>} */
let reading = Promise.resolve();
/** @type {?Project} */
let lastRead = null;

/** Settles once the project that is open by then has been read. */
export function readProject() {
  reading = reading.then(async () => {
    while (state.project && state.project !== lastRead) {
      const project = state.project;
      update({ isReading: true });
      await guarded("reading", project, () => read(project));
      lastRead = project;
    }
    update({ isReading: false });
  });
  return reading;
}
