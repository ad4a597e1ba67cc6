// The same job for the command line, and as a job file, which may be edited.

import { button, element, fill } from "../dom.js";
import { plainTextOf } from "../faults.js";
import { commandLine } from "../project/command_line.js";
import { changeJob } from "../project/history.js";
import { surveyed } from "../project/intake.js";
import { jobText } from "../project/project.js";
import { JOB_FILE } from "../project/saving.js";
import { notify, state } from "../store.js";
import { watchProject } from "./field_view.js";

export function commandView() {
  const line = element("code", { id: "command" });
  const hint = element("p", { class: "hint" });
  watchProject(({ job, files }) => {
    const options = commandLine(job, state.description.keys);
    fill(line, options ?? `gridtour solve ${JOB_FILE}`);
    const saved = `“Save job” writes ${JOB_FILE}${files.length > 0 ? ", within job.zip" : ""}.`;
    fill(hint, options ? files.length > 0 && "Run it in the folder that holds the files." : saved);
  });
  const copy = () => {
    getSelection()?.selectAllChildren(line);
    navigator.clipboard
      .writeText(line.textContent ?? "")
      .catch((error) => notify(plainTextOf(error)));
  };
  return [line, element("div", { class: "spread" }, hint, button("Copy", copy))];
}

export function jobFileView() {
  const text = element("textarea", { rows: 12, spellcheck: "false", "aria-label": "The job file" });
  const view = element("details", { class: "fold" }, element("summary", {}, "The job file"));
  const show = () => {
    if (view.open && state.project) text.value = jobText(state.project.job);
  };
  const apply = async () => {
    const [file] = await surveyed([new File([text.value], JOB_FILE)]);
    if (file?.survey.job) changeJob(file.survey.job);
  };
  view.addEventListener("toggle", show);
  watchProject(show);
  const hint = element("p", { class: "hint" }, "For the few keys that have no field here.");
  const foot = element("div", { class: "spread" }, hint, button("Apply", apply));
  view.append(element("div", { class: "stack" }, text, foot));
  return view;
}
