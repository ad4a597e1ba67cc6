// The job as a file to keep, which this page and the command both open.

/** @import {Project} from "./project.js" */

import { download } from "../dom.js";
import { reader } from "../engine/reader.js";
import { notify } from "../store.js";
import { plainTextOf } from "../wording.js";
import { jobText, newId } from "./project.js";

export const JOB_FILE = "job.json";

/** A job that has files is saved with them, as a zip archive. @param {Project} project */
export async function saveJob({ job, files }) {
  if (files.length === 0) return download(JOB_FILE, jobText(job));
  const all = [{ id: newId(), name: JOB_FILE, blob: new Blob([jobText(job)]) }, ...files];
  try {
    const { attachments } = await reader.ask("pack", { names: all.map(({ name }) => name) }, all);
    download("job.zip", attachments.file);
  } catch (error) {
    notify(`The job was not saved. ${plainTextOf(error)}`);
  }
}
