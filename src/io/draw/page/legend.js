// The legend: only what this plan and its map use, drawn as on the map.

import { page } from "./data.js";
import { create, element, penFor } from "./dom.js";
import { chevronTile } from "./passages.js";
import {
  AMBER,
  drawAgentDisc,
  drawCross,
  drawDashes,
  drawDelivery,
  drawDot,
  drawFacility,
  drawHeading,
  drawLanding,
  drawPickedBin,
  drawProgress,
  drawSharedRing,
  drawSkipped,
  INK,
  strokeSelection,
  traceCircle,
} from "./symbols.js";

/** @import {Point} from "./camera.js" */
/** @import {MapData, StopData} from "./data.js" */
/** @import {Pen} from "./dom.js" */
/** @import {View} from "./view.js" */

/** @typedef {[isUsed: boolean, text: string, draw: (pen: Pen, at: Point) => void]} LegendEntry */

const ICON = 22; // Pixels.

/** @param {string} colour @param {number} width @returns {LegendEntry[2]} */
const lineIcon =
  (colour, width) =>
  (pen, [x, y]) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    drawDashes(pen, [x - 8, y], [x + 8, y], []);
  };

/** @param {string} colour @returns {LegendEntry[2]} */
const swatchIcon =
  (colour) =>
  (pen, [x, y]) => {
    pen.fillStyle = colour;
    pen.fillRect(x - 7, y - 7, 14, 14);
  };

/** @param {Pen} pen @param {Point} at */
function selectionIcon(pen, at) {
  traceCircle(pen, at, 7);
  strokeSelection(pen);
}

/** @param {View} view @returns {LegendEntry[]} */
function routeEntries({ player: { plan, walks } }) {
  const colour = page.palette[0];
  /** @param {(stop: StopData) => boolean} test */
  const anyStop = (test) => walks.some(({ stops }) => stops.some(test));
  const [isPlanned, isFleet] = [walks.length > 0, walks.length > 1];
  const hasTargets = anyStop(([kind]) => kind === "target");
  const isTimed = isPlanned && (plan.timed || !!plan.ticks);
  return [
    [
      isPlanned,
      isFleet ? "agent, by number" : "agent",
      (pen, at) => drawAgentDisc(pen, at, 8, colour, isFleet ? "0" : ""),
    ],
    [isPlanned, "walked", lineIcon(colour, 4)],
    [isPlanned, "to come", lineIcon(`${colour}73`, 2)],
    [hasTargets, "stop", (pen, at) => drawDot(pen, at, 4.5, colour)],
    [
      hasTargets,
      "several stops",
      (pen, at) => {
        drawDot(pen, at, 4.5, colour);
        drawSharedRing(pen, at, 4.5, [colour]);
      },
    ],
    [
      anyStop(([kind]) => kind === "delivery"),
      "delivery",
      (pen, at) => drawDelivery(pen, at, 4.5, colour),
    ],
    [
      anyStop((stop) => !!stop[5]?.aim),
      page.map?.bins.length ? "picked bin" : "served cell",
      (pen, at) => drawPickedBin(pen, at, 14, [colour], 0.55),
    ],
    [isPlanned, "selected", selectionIcon],
    [isTimed, "waiting", (pen, at) => drawProgress(pen, at, 7, AMBER, 0.7)],
    [isTimed, "working", (pen, at) => drawProgress(pen, at, 7, colour, 0.7)],
    [plan.headings.length > 0, "heading", (pen, [x, y]) => drawHeading(pen, [x - 8, y], 0)],
  ];
}

/** @param {View} view @returns {LegendEntry[]} */
function placeEntries({ facilities, unrouted }) {
  const kinds = new Set([...facilities, ...unrouted].map(([, , kind]) => kind));
  /** @param {string} kind @returns {LegendEntry} */
  const facility = (kind) => [kinds.has(kind), kind, (pen, at) => drawFacility(pen, at, kind)];
  return [
    ...["start", "end", "depot"].map(facility),
    [kinds.has("waiting"), "target", (pen, at) => drawDot(pen, at, 4.5, INK)],
    [kinds.has("unserved"), "not served", drawCross],
    [kinds.has("skipped"), "skipped", (pen, at) => drawSkipped(pen, at, 5.5)],
  ];
}

/** @param {MapData} map @returns {LegendEntry[]} */
function mapEntries(map) {
  /** @param {[string, string]} shade @returns {LegendEntry} */
  const swatch = ([colour, label]) => [label !== "", label, swatchIcon(colour)];
  return [
    ...map.shades.map(swatch).reverse(),
    [
      map.arrows.length > 0,
      "one way",
      (pen) => pen.drawImage(chevronTile(map, 0), 0, 0, ICON, ICON),
    ],
    [map.links.length > 0, "link", (pen, at) => drawLanding(pen, at, 7, map.linkColour, true)],
  ];
}

/** @param {View} view */
export function showLegend(view) {
  const entries = [
    ...routeEntries(view),
    ...placeEntries(view),
    ...(page.map ? mapEntries(page.map) : []),
  ];
  const items = entries
    .filter(([isUsed]) => isUsed)
    .map(([, text, draw]) => {
      const [item, icon] = [create("li", text), create("canvas")];
      draw(penFor(icon, ICON, ICON), [ICON / 2, ICON / 2]);
      item.prepend(icon);
      return item;
    });
  element("legend").replaceChildren(...items);
}
