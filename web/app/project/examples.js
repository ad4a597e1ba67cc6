/** @import {Example} from "../embedded.js" */
/** @import {Project} from "./project.js" */

import { blobOf } from "../embedded.js";
import { surveyed } from "./intake.js";
import { newProject } from "./project.js";

/** @param {Example} example @returns {Promise<Project>} */
export async function projectOf({ id, title, job, files }) {
  const given = Object.entries(files).map(([name, base64]) => new File([blobOf(base64)], name));
  return { ...newProject(title, job), id, isExample: true, files: await surveyed(given) };
}

export function newDrawing() {
  const [width, height] = [24, 16];
  return newProject("A drawing", {
    map: { rows: Array(height).fill(".".repeat(width)) },
    start: [1, 1],
  });
}
