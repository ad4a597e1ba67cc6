// What surrounds the other views: the header, the tabs, notices, dropped files and shortcuts.

/** @import {Tab} from "../store.js" */

import { button, byId, element, fill } from "../dom.js";
import { embedded } from "../embedded.js";
import { addFiles, open } from "../navigation.js";
import { plan } from "../planning.js";
import { newDrawing } from "../project/examples.js";
import { change, redo, undo } from "../project/history.js";
import { saveJob } from "../project/saving.js";
import { state, update, watch } from "../store.js";

/** @param {string} id @param {() => unknown} act */
const onClick = (id, act) => byId(id).addEventListener("click", () => act());

function takeFiles() {
  const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
  chooser.addEventListener("change", () => {
    addFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  for (const id of ["choose", "add"]) onClick(id, () => chooser.click());
  const veil = byId("veil");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.addEventListener("dragleave", () => veil.toggleAttribute("hidden", true));
  addEventListener("drop", (event) => {
    veil.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    addFiles([...event.dataTransfer.files]);
  });
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const key = event.key.toLowerCase();
  if (!state.project || state.screen !== "work" || !(event.ctrlKey || event.metaKey)) return;
  // A text field has an undo of its own.
  const isInText = event.target instanceof Element && event.target.matches("[type=text], textarea");
  if (key === "enter") plan();
  else if (key === "s") saveJob(state.project);
  else if (key === "z" && !isInText) (event.shiftKey ? redo : undo)();
  else if (key === "y" && !isInText) redo();
  else return;
  event.preventDefault();
}

function showHeader() {
  const title = /** @type {HTMLInputElement} */ (byId("title"));
  title.addEventListener("input", () => {
    if (state.project) change({ ...state.project, title: title.value }, "title");
  });
  onClick("undo", undo);
  onClick("redo", redo);
  onClick("save", () => state.project && saveJob(state.project));
  watch(
    ({ project, past, future, screen }) => [project, past, future, screen],
    ({ project, past, future, screen }) => {
      document.body.dataset.screen = screen;
      document.title = project && screen === "work" ? `${project.title} – gridtour` : "gridtour";
      if (project && title.value !== project.title) title.value = project.title;
      byId("undo").setAttribute("aria-disabled", String(past.length === 0));
      byId("redo").setAttribute("aria-disabled", String(future.length === 0));
    },
  );
}

function showTabs() {
  /** @type {Tab[]} */
  const tabs = ["settings", "floor", "plan"];
  for (const tab of tabs) {
    // The settings come before the panes, and are many presses of Tab long.
    onClick(`tab-${tab}`, () => {
      update({ tab });
      byId(tab === "settings" ? tab : `${tab}-pane`).focus();
    });
  }
  watch(
    ({ screen }) => [screen],
    ({ screen }) => screen === "work" && byId("tab-floor").focus(),
  );
  watch(
    ({ tab }) => [tab],
    ({ tab: chosen }) => {
      byId("work").dataset.tab = chosen;
      for (const tab of tabs)
        byId(`tab-${tab}`).setAttribute("aria-pressed", String(tab === chosen));
    },
  );
}

function showNotices() {
  watch(
    ({ notices }) => [notices],
    ({ notices }) => {
      const items = notices.map((notice) => {
        const dismiss = () => update({ notices: notices.filter((own) => own !== notice) });
        const cross = button("×", dismiss, { class: "quiet", "aria-label": "Dismiss" });
        return element("p", {}, element("span", {}, notice), cross);
      });
      fill(byId("notices"), ...items);
    },
  );
}

export function showFrame() {
  takeFiles();
  showHeader();
  showTabs();
  showNotices();
  addEventListener("keydown", onShortcut);
  onClick("draw", () => open(newDrawing()));
  byId("version").textContent = state.description.version;
  byId("licences").textContent = embedded.licences;
}
