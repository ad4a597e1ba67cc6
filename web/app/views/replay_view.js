// The command's replay page, in a frame that cannot reach this one.

/** @import {Result} from "../store.js" */

import { button, element, fill } from "../dom.js";
import { written } from "../planning.js";
import { state, watch } from "../store.js";
import { plainTextOf } from "../wording.js";

/** A larger replay takes seconds and much memory, so it waits to be asked for. */
const MOST_STOPS_UNASKED = 150_000;

/** @param {...(string | Node)} words */
const saying = (...words) => element("p", { class: "empty" }, ...words);

/** @param {HTMLElement} view @param {Result} result */
async function showReplay(view, result) {
  fill(view, saying("Drawing the replay…"));
  const made = await written("replay", "replay.html").then(
    (bytes) => {
      const srcdoc = new TextDecoder().decode(bytes);
      return element("iframe", { title: "Replay", sandbox: "allow-scripts", srcdoc });
    },
    (error) => saying(plainTextOf(error)),
  );
  if (state.result === result) fill(view, made);
}

/** It is written only once it is looked at, since a drawing is planned at every change. */
export function replayView() {
  const view = element("div", { class: "replay" });
  /** @type {?Result} */
  let shown = null;
  watch(
    ({ result, tab, run }) => [result, tab, !run],
    ({ result, tab, run }) => {
      if (result === shown || (result && (tab !== "plan" || run))) return;
      shown = result;
      if (!result) fill(view);
      else if (result.outcome.stops <= MOST_STOPS_UNASKED) showReplay(view, result);
      else fill(view, saying(button("Show the replay", () => showReplay(view, result))));
    },
  );
  return view;
}
