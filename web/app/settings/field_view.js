// A setting's label, its control, and any fault that is about it.

/** @import {Project} from "../project/project.js" */
/** @import {State} from "../store.js" */

import { cautionFor } from "../cautions.js";
import { element, fill } from "../dom.js";
import { setKeys } from "../project/history.js";
import { watch } from "../store.js";
import { worded } from "../wording.js";
import { controlFor } from "./controls.js";
import { fieldOf } from "./fields.js";
import { idOf, unfold } from "./reveal.js";

/** Calls `react` at each change of an open project. @param {(project: Project) => void} react */
export const watchProject = (react) =>
  watch(
    ({ project }) => [project],
    ({ project }) => project && react(project),
  );

/** @param {string} key @param {HTMLElement} control @param {...HTMLElement} more */
export function framed(key, control, ...more) {
  const { label, kind, hint, isWide } = fieldOf(key);
  const id = idOf(key);
  const faultView = element("p", { class: "fault", id: `${id}-fault` });
  const view = element(
    "div",
    { class: `field ${kind}${isWide ? " wide" : ""}`, "data-key": key },
    element("label", { for: id }, label),
    control,
    hint && element("p", { class: "hint", id: `${id}-hint` }, hint),
    ...more,
  );
  const input = view.querySelector(`#${id}`);
  input?.setAttribute("aria-describedby", `${id}-fault${hint ? ` ${id}-hint` : ""}`);
  /** @param {State} state */
  const faultText = ({ fault }) =>
    fault?.key === key && fault.item === undefined ? fault.text : "";
  watch(
    (state) => [faultText(state), cautionFor(key, state)],
    (state) => {
      const text = faultText(state);
      fill(faultView, ...worded(text || cautionFor(key, state)));
      faultView.classList.toggle("caution", text === "");
      input?.setAttribute("aria-invalid", String(text !== ""));
      if (text) unfold(key);
    },
  );
  // Beside the field, and not within it, so that it has the width of the form.
  const both = document.createDocumentFragment();
  both.append(view, faultView);
  return both;
}

/** The field of a key that needs nothing of its own. @param {string} key */
export function fieldView(key) {
  const report = (/** @type {unknown} */ value, typedIn = "") => setKeys({ [key]: value }, typedIn);
  const control = controlFor(idOf(key), fieldOf(key), report);
  watchProject(({ job }) => control.show(job[key]));
  return framed(key, control.element);
}

/** @param {(state: State) => unknown} isShown @param {...Node} children */
export function shownIf(isShown, ...children) {
  const group = element("div", { class: "contents" }, ...children);
  watch(
    (state) => [Boolean(isShown(state))],
    (state) => group.toggleAttribute("hidden", !isShown(state)),
  );
  return group;
}
