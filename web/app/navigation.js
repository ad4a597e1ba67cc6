// Which project is open. Its id is in the address, so Back and a reload find it again.

/** @import {Project} from "./project/project.js" */

import { crashedWhile } from "./crashes.js";
import { embedded } from "./embedded.js";
import { abandon, plan, planIfSmall } from "./planning.js";
import { projectOf } from "./project/examples.js";
import { change, isTyping, revised } from "./project/history.js";
import { surveyed, withFiles } from "./project/intake.js";
import { rowsOf } from "./project/project.js";
import { keep, recall } from "./project/storage.js";
import { readProject } from "./reading.js";
import { notify, state, UNREAD, update, watch } from "./store.js";
import { plainTextOf } from "./wording.js";

const PAUSE_IN_TYPING = 350; // Milliseconds.

const CANNOT_KEEP =
  "This browser does not let the page keep your work, so a reload would lose it. Use “Save job”.";

/** A project that is not read until it is changed, or planning is asked for. @type {?Project} */
let held = null;

/** @param {?Project} project */
function show(project) {
  abandon();
  const crash = project && crashedWhile(project);
  if (crash) {
    notify(
      `The page was ended while it was ${crash} this job, probably for want of memory. ` +
        "Nothing that you entered is lost: make the job smaller, or save it for the command.",
    );
  }
  held = crash ? project : null;
  update({ ...UNREAD, project, screen: project ? "work" : "start", tab: "floor" });
  if (project?.isExample && !crash) plan({ isAutomatic: rowsOf(project.job) !== null });
}

/** @param {Project} project */
export function open(project) {
  history.pushState(null, "", `#${project.id}`);
  show(project);
}

/** @param {string} id */
export const closeIfOpen = (id) => state.project?.id === id && show(null);

async function openAddress() {
  const id = location.hash.slice(1);
  if (id === "" || id === state.project?.id) return update({ screen: id ? "work" : "start" });
  const example = embedded.examples.find((own) => own.id === id);
  show(example ? await projectOf(example) : await recall(id).catch(() => null));
}

/** @param {File[]} given */
async function add(given) {
  const files = await surveyed(given);
  if (files.length === 0) return update({ isReading: false });
  const project = await revised((now) => withFiles(state.screen === "work" ? now : null, files));
  if (project.id !== state.project?.id) return open(project);
  change(project);
  update({ tab: "floor" });
}

let adding = Promise.resolve();

/** @param {File[]} given */
export function addFiles(given) {
  update({ notices: [], isReading: true });
  adding = adding.then(() => add(given)).catch((error) => notify(plainTextOf(error)));
}

export function followProject() {
  let timer = 0;
  watch(
    ({ project }) => [project],
    ({ project }) => {
      clearTimeout(timer);
      if (!project) return;
      if (state.screen === "work" && location.hash !== `#${project.id}`)
        history.replaceState(null, "", `#${project.id}`);
      if (!project.isExample) keep(project).catch(() => notify(CANNOT_KEEP));
      if (project === held) return;
      timer = setTimeout(() => readProject().then(planIfSmall), isTyping() ? PAUSE_IN_TYPING : 0);
    },
  );
  addEventListener("hashchange", openAddress);
  return openAddress();
}
