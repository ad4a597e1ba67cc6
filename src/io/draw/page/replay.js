// The replay page: it joins the player, the map, the panels and the controls.

import { AgentList } from "./agent_list.js";
import { Camera } from "./camera.js";
import { Card } from "./card.js";
import { page } from "./data.js";
import { element } from "./dom.js";
import { attachGestures } from "./gestures.js";
import { chosenPlan, offerGroups } from "./groups.js";
import { listenToKeys, ZOOM_STEP } from "./keys.js";
import { showLegend } from "./legend.js";
import { pickAt } from "./picking.js";
import { Player } from "./player.js";
import { showRuler } from "./ruler.js";
import { StopList } from "./stop_list.js";
import { showSummary } from "./summary.js";
import { chosenSpeed, Transport } from "./transport.js";
import { View } from "./view.js";

/** @import {Point} from "./camera.js" */
/** @import {PlanData} from "./data.js" */

const stage = element("stage");
const camera = new Camera({ onChange: redraw });
let isFramePending = false;
/** @type {?Point} */
let pointer = null;

/** @param {PlanData} plan */
function openPlan(plan) {
  const player = new Player(plan, redraw);
  const view = new View(player, camera);
  // Groups share a map, so a closer view of it stays; points are fitted anew for each.
  if (camera.isFitted || !page.map) camera.fit(plan.box);
  else camera.box = plan.box;
  showSummary(view);
  showLegend(view);
  redraw();
  return {
    view,
    panels: [new Transport(player), new AgentList(player), new Card(view), new StopList(view)],
  };
}

function showFrame() {
  const { view, panels } = current;
  for (const panel of panels) panel.show();
  // A hidden frame has no size, and must not lose its view to that.
  if (stage.clientWidth === 0 || stage.clientHeight === 0) return;
  camera.resize(stage.clientWidth, stage.clientHeight);
  view.draw();
  showRuler(view, pointer);
}

function redraw() {
  if (isFramePending) return;
  isFramePending = true;
  requestAnimationFrame(() => {
    const { player } = current.view;
    player.advance(chosenSpeed());
    isFramePending = false;
    showFrame();
    if (player.isPlaying) redraw();
  });
}

offerGroups((plan) => {
  current = openPlan(plan);
});
let current = openPlan(chosenPlan());

listenToKeys(() => current.view);
attachGestures(stage, camera, {
  onTap: (pixel) => pickAt(current.view, pixel),
  onHover: (pixel) => {
    pointer = pixel;
    showRuler(current.view, pointer);
  },
});
element("zoom-in").onclick = () => camera.zoom(ZOOM_STEP);
element("zoom-out").onclick = () => camera.zoom(1 / ZOOM_STEP);
element("fit").onclick = () => camera.fit();
element("stops").onscroll = redraw;
// The style sheet shows the panel that each of these controls.
for (const toggle of document.querySelectorAll("button[aria-controls]")) {
  toggle.addEventListener("click", () => {
    const isOpen = element(toggle.getAttribute("aria-controls") ?? "").classList.toggle("open");
    toggle.setAttribute("aria-expanded", String(isOpen));
  });
}
const resizes = new ResizeObserver(redraw);
resizes.observe(stage);
resizes.observe(element("stops"));
showFrame();
