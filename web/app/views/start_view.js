// The first screen: the examples, and the user's own jobs.

/** @import {Example} from "../embedded.js" */
/** @import {Kept} from "../project/storage.js" */

import { Camera } from "../../../src/io/draw/page/camera.js";
import { button, byId, element, fill } from "../dom.js";
import { embedded } from "../embedded.js";
import { reader } from "../engine/reader.js";
import { floorOf } from "../floor/floor.js";
import { boxOf, paintJob } from "../floor/paint_job.js";
import { closeIfOpen } from "../navigation.js";
import { projectOf } from "../project/examples.js";
import { forget, keptProjects } from "../project/storage.js";
import { watch } from "../store.js";

const THUMBNAIL = /** @type {const} */ ([320, 180]);

/** @param {HTMLCanvasElement} canvas @param {Example} example */
async function paintThumbnail(canvas, example) {
  const project = await projectOf(example);
  const floor = await floorOf(project);
  const { marks } = await reader.ask("job", { job: project.job }, project.files);
  const sight = { floor, marks, routes: [] };
  const camera = new Camera({ margin: 10 });
  camera.resize(...THUMBNAIL);
  camera.fit(boxOf(sight));
  paintJob(canvas, camera, sight);
}

/** @param {Example} example */
function cardOf(example) {
  const canvas = element("canvas", { width: THUMBNAIL[0], height: THUMBNAIL[1] });
  paintThumbnail(canvas, example);
  const words = [element("h3", {}, example.title), element("p", {}, example.blurb)];
  return element("a", { class: "example", href: `#${example.id}` }, canvas, ...words);
}

/** @param {Kept} project */
function itemOf({ id, title, savedAt }) {
  const when = new Date(savedAt).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const remove = () => {
    if (!confirm(`Forget “${title}” and its copies of files?`)) return;
    closeIfOpen(id);
    forget(id).then(showKept);
  };
  return element(
    "li",
    {},
    element("a", { href: `#${id}` }, title),
    element("span", { class: "hint" }, when),
    button("Forget", remove, { class: "quiet", "aria-label": `Forget ${title}` }),
  );
}

async function showKept() {
  const projects = await keptProjects().catch(() => []);
  fill(byId("kept-list"), ...projects.map(itemOf));
  byId("kept").hidden = projects.length === 0;
}

export function showStart() {
  watch(
    ({ screen }) => [screen],
    ({ screen }) => {
      if (screen !== "start") return;
      showKept();
      const examples = byId("examples");
      if (!examples.hasChildNodes()) fill(examples, ...embedded.examples.map(cardOf));
    },
  );
}
