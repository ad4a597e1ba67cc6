// The keyboard. A control that was reached by Tab keeps its own keys; one that was clicked does not.

import { element } from "./dom.js";
import { revealStop } from "./picking.js";
import { changeSpeed } from "./transport.js";

/** @import {View} from "./view.js" */

export const ZOOM_STEP = 1.5;
const PAN_STEP = 80; // Pixels.
const ARROW_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/** @param {View} view @param {boolean} isInList @returns {Record<string, () => void>} */
function actionsFor(view, isInList) {
  const { camera, player } = view;
  const lastStop = () => revealStop(view, player.stop - 1);
  const nextStop = () => revealStop(view, player.stop + 1);
  return {
    " ": () => player.toggle(),
    ",": lastStop,
    ".": nextStop,
    "<": () => player.tick(-1),
    ">": () => player.tick(1),
    Home: () => player.rewind(),
    End: () => player.seek(player.ends),
    "[": () => changeSpeed(-1),
    "]": () => changeSpeed(1),
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    0: () => camera.fit(),
    ArrowLeft: () => camera.pan(PAN_STEP, 0),
    ArrowRight: () => camera.pan(-PAN_STEP, 0),
    ArrowUp: isInList ? lastStop : () => camera.pan(0, PAN_STEP),
    ArrowDown: isInList ? nextStop : () => camera.pan(0, -PAN_STEP),
  };
}

/** @param {?EventTarget} target */
function ownKeysOf(target) {
  if (target instanceof HTMLSelectElement) return [...ARROW_KEYS, " ", "Home", "End"];
  if (target instanceof HTMLInputElement) return ARROW_KEYS;
  return target instanceof Element && target.matches("button, summary") ? [" "] : [];
}

/** @param {() => View} currentView */
export function listenToKeys(currentView) {
  let wasClicked = false;
  document.addEventListener(
    "pointerdown",
    () => {
      wasClicked = true;
    },
    { capture: true },
  );
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") wasClicked = false;
    if (event.metaKey || event.ctrlKey !== event.altKey) return; // AltGr types [ and ].
    const action = actionsFor(currentView(), event.target === element("stops"))[event.key];
    const isOwn = ownKeysOf(event.target).includes(event.key);
    // Some browsers send the keys of a select's open list to its options.
    if (!action || (isOwn && !wasClicked) || event.target instanceof HTMLOptionElement) return;
    event.preventDefault();
    // Firefox lets a select or a button act on its key even so, unless it loses the focus.
    if (isOwn) element("stage").focus({ preventScroll: true });
    action();
  });
}
