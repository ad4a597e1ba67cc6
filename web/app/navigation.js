// Which project is open. Its id is in the address, so Back and a reload find it again.

/** @import {Project} from "./project/project.js" */
import { crashedWhile } from "./crashes.js";
import { embedded } from "./embedded.js";
import { abandon, plan, planIfSmall } from "./planning.js";
import { projectOf } from "./project/examples.js";
import { change, isTyping } from "./project/history.js";
import { surveyed, withFiles } from "./project/intake.js";
import { rowsOf } from "./project/project.js";
import { keep, recall } from "./project/storage.js";
import { readProject } from "./reading.js";
import { notify, state, UNREAD, update, watch } from "./store.js";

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
  update({ ...UNREAD, project, tab: "floor" });
  if (project?.isExample) plan({ isAutomatic: rowsOf(project.job) !== null });
}

/** @param {?Project} project Null for the start screen. */
export function open(project) {
  history.pushState(null, "", project ? `#${project.id}` : "#");
  show(project);
}

async function openAddress() {
  const id = location.hash.slice(1);
  if (id === (state.project?.id ?? "")) return;
  const example = embedded.examples.find((own) => own.id === id);
  show(example ? await projectOf(example) : await recall(id).catch(() => null));
}

/** @param {File[]} given */
export async function addFiles(given) {
  update({ notices: [], isReading: true });
  const files = await surveyed(given);
  if (files.length === 0) return update({ isReading: false });
  const project = await withFiles(state.project, files);
  if (project.id !== state.project?.id) return open(project);
  change(project);
  update({ tab: "floor" });
}

export function followProject() {
  let timer = 0;
  watch(
    ({ project }) => [project],
    ({ project }) => {
      clearTimeout(timer);
      document.title = project ? `${project.title} – gridtour` : "gridtour";
      if (!project) return;
      if (location.hash !== `#${project.id}`) history.replaceState(null, "", `#${project.id}`);
      if (!project.isExample) keep(project).catch(() => notify(CANNOT_KEEP));
      if (project === held) return;
      timer = setTimeout(() => readProject().then(planIfSmall), isTyping() ? PAUSE_IN_TYPING : 0);
    },
  );
  addEventListener("hashchange", openAddress);
  return openAddress();
}
