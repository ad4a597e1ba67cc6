// The symbols that the map and its legend share. Each is drawn around a pixel.

/** @import {Point} from "./camera.js" */
/** @import {Pen} from "./dom.js" */

export const INK = "#1c2430";
export const MUTED = "#5a6575";
export const AMBER = "#f59f00";
export const ALARM = "#c92a2a";
const HIGHLIGHT = "#ffc400";

/** @type {Record<string, string>} */
const FACILITY_OUTLINES = {
  start: "m8 0l-13-7v14z",
  end: "m-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0",
  depot: "m-8-8h16v16h-16z",
};

/** @param {number} size @param {number} [weight] */
export const fontOf = (size, weight = 400) => `${weight} ${size}px system-ui, sans-serif`;

/** @param {Pen} pen @param {Point} at @param {number} radius */
export function traceCircle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {Pen} pen @param {Point} at @param {string} kind A start, an end or a depot. */
export function drawFacility(pen, [x, y], kind) {
  const shape = new Path2D(`M${x} ${y}${FACILITY_OUTLINES[kind]}`);
  pen.lineWidth = 1.5;
  pen.strokeStyle = INK;
  pen.fillStyle = kind === "depot" ? "#ffd43b" : INK;
  if (kind !== "end") pen.fill(shape);
  pen.stroke(shape);
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {string} colour */
export function drawDot(pen, at, radius, colour) {
  pen.fillStyle = colour;
  if (radius < 2) {
    pen.fillRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius);
  } else {
    traceCircle(pen, at, radius);
    pen.fill();
  }
}

/** A ring around a place with several stops, with an arc for each agent.
 * @param {Pen} pen @param {Point} at @param {number} radius @param {string[]} colours */
export function drawSharedRing(pen, at, radius, colours) {
  const turn = (2 * Math.PI) / colours.length;
  pen.lineWidth = colours.length > 1 ? 0.45 * radius : 0.25 * radius;
  colours.forEach((colour, k) => {
    pen.strokeStyle = colour;
    pen.beginPath();
    pen.arc(...at, 1.5 * radius, k * turn, (k + 1) * turn);
    pen.stroke();
  });
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {string} colour */
export function drawDelivery(pen, [x, y], radius, colour) {
  pen.fillStyle = colour;
  pen.fill(
    new Path2D(`M${x} ${y + 1.6 * radius}l${-1.5 * radius} ${-2.6 * radius}h${3 * radius}z`),
  );
}

/** A stripe for each agent that picks from the bin.
 * @param {Pen} pen @param {Point} at @param {number} side @param {string[]} colours
 * @param {number} [opacity] */
export function drawPickedBin(pen, [x, y], side, colours, opacity = 0.38) {
  const stripe = side / colours.length;
  pen.globalAlpha = opacity;
  colours.forEach((colour, k) => {
    pen.fillStyle = colour;
    pen.fillRect(x - side / 2 + k * stripe, y - side / 2, stripe, side);
  });
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Point} at */
export function drawCross(pen, [x, y]) {
  pen.lineWidth = 3;
  pen.strokeStyle = ALARM;
  pen.stroke(new Path2D(`M${x} ${y}m-5-5l10 10m0-10l-10 10`));
}

/** @param {Pen} pen @param {Point} at @param {number} radius */
export function drawSkipped(pen, at, radius) {
  pen.strokeStyle = "#7c8694";
  pen.lineWidth = 0.3 * radius;
  traceCircle(pen, at, 0.85 * radius);
  pen.stroke();
}

/** @param {Pen} pen @param {Point} at @param {number} angle */
export function drawHeading(pen, at, angle) {
  pen.save();
  pen.translate(...at);
  pen.rotate(angle);
  pen.strokeStyle = INK;
  pen.lineWidth = 1.5;
  pen.stroke(new Path2D("M0 0h17m-5-4l5 4l-5 4"));
  pen.restore();
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {string} colour
 * @param {string} [number] It is left out if the disc is too small. */
export function drawAgentDisc(pen, at, radius, colour, number = "") {
  pen.lineWidth = radius / 5;
  pen.strokeStyle = INK;
  pen.fillStyle = colour;
  traceCircle(pen, at, radius);
  pen.fill();
  pen.stroke();
  if (radius < 5) return;
  pen.font = fontOf(1.2 * radius, 700);
  pen.fillStyle = "#fff";
  pen.textAlign = "center";
  pen.fillText(number, at[0], at[1] + 0.42 * radius, 1.6 * radius);
}

/** A ring that closes as `share` goes from 0 to 1.
 * @param {Pen} pen @param {Point} at @param {number} radius @param {string} colour
 * @param {number} share */
export function drawProgress(pen, at, radius, colour, share) {
  const top = -Math.PI / 2;
  pen.lineWidth = 4;
  pen.strokeStyle = `${colour}40`;
  traceCircle(pen, at, radius);
  pen.stroke();
  pen.strokeStyle = colour;
  pen.beginPath();
  pen.arc(...at, radius, top, top + 2 * Math.PI * share);
  pen.stroke();
}

/** Strokes the current path as the selection, which shows on any ground. @param {Pen} pen */
export function strokeSelection(pen) {
  pen.strokeStyle = INK;
  pen.lineWidth = 4.5;
  pen.stroke();
  pen.strokeStyle = HIGHLIGHT;
  pen.lineWidth = 3;
  pen.stroke();
}

/** A diamond on a link's end, which is hollow where the link cannot be entered.
 * @param {Pen} pen @param {Point} at @param {number} radius @param {string} colour
 * @param {boolean} isEntrance */
export function drawLanding(pen, [x, y], radius, colour, isEntrance) {
  const shape = new Path2D(
    `M${x} ${y - radius}L${x + radius} ${y} ${x} ${y + radius} ${x - radius} ${y}z`,
  );
  pen.lineWidth = 1;
  pen.strokeStyle = colour;
  pen.fillStyle = `${colour}59`;
  if (isEntrance) pen.fill(shape);
  pen.stroke(shape);
}

/** @param {Pen} pen @param {Point} from @param {Point} to @param {number[]} dashes */
export function drawDashes(pen, from, to, dashes) {
  pen.setLineDash(dashes);
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
  pen.setLineDash([]);
}
