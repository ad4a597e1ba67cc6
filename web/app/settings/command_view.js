// The same job for the command line, and as a job file, which may be edited.

import { button, element, fill } from "../dom.js";
import { commandLine } from "../project/command_line.js";
import { changeJob } from "../project/history.js";
import { surveyed } from "../project/intake.js";
import { jobText } from "../project/project.js";
import { JOB_FILE } from "../project/saving.js";
import { notify, state, watch } from "../store.js";
import { plainTextOf } from "../wording.js";
import { watchProject } from "./field_view.js";

export function commandView() {
  const line = element("code", { id: "command" });
  const hint = element("p", { class: "hint" });
  watch(
    ({ project, preview }) => [project, preview],
    ({ project, preview, description }) => {
      if (!project) return;
      const words = commandLine(project.job, description.options);
      const hasFiles = project.files.length > 0;
      const paths = preview?.redirected.join(", ");
      fill(line, words ?? `gridtour solve ${JOB_FILE}`);
      fill(
        hint,
        !words && `“Save job” writes ${JOB_FILE}${hasFiles ? ", within job.zip" : ""}. `,
        hasFiles && "Run it in the folder that holds the files. ",
        paths && `It will look for ${paths}, as the files say. `,
        "A command that is built with Clp may give another plan.",
      );
    },
  );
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
  let shown = "";
  const show = () => {
    const isEdited = text.value !== shown;
    if (view.open && state.project && !isEdited) text.value = shown = jobText(state.project.job);
  };
  const apply = async () => {
    const [file] = await surveyed([new File([text.value], JOB_FILE)]);
    if (!file?.survey.job) return;
    shown = text.value;
    changeJob(file.survey.job);
  };
  view.addEventListener("toggle", () => {
    shown = text.value;
    show();
  });
  watchProject(show);
  const hint = element("p", { class: "hint" }, "For the few keys that have no field here.");
  const foot = element("div", { class: "spread" }, hint, button("Apply", apply));
  view.append(element("div", { class: "stack" }, text, foot));
  return view;
}
