// Labels beside places, of which none covers another or leaves the screen.

import { fontOf } from "./symbols.js";

/** @import {Camera, Point} from "./camera.js" */
/** @import {Pen} from "./dom.js" */

/** @typedef {[text: string, colour: string][]} Label Its parts, from the left. */

const LABEL_SIZE = 12;
const LONGEST_LABEL = 24; // Letters.
const CORNERS = [
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

/** @param {string} name */
export function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
}

export class LabelWriter {
  /** @type {[left: number, right: number, middle: number][]} */
  #written = [];

  /** @param {Pen} pen @param {Camera} camera @param {number} gap Pixels from a place's centre. */
  constructor(pen, camera, gap) {
    this.pen = pen;
    this.camera = camera;
    this.gap = gap;
    Object.assign(pen, { font: fontOf(LABEL_SIZE, 500), textAlign: "left" });
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 3 });
  }

  /** Writes the first of the labels that finds room. @param {Point} point @param {Label[]} labels */
  write(point, ...labels) {
    const { pen } = this;
    for (const label of labels) {
      const widths = label.map(([text]) => pen.measureText(text).width);
      const room = this.#claim(
        this.camera.toScreen(point),
        widths.reduce((a, b) => a + b),
      );
      if (!room) continue;
      let [x, baseline] = [room[0], room[1] + 0.35 * LABEL_SIZE];
      label.forEach(([text, colour], k) => {
        pen.fillStyle = colour;
        pen.strokeText(text, x, baseline);
        pen.fillText(text, x, baseline);
        x += widths[k];
      });
      return;
    }
  }

  /** The middle of the left edge of a free place. @param {Point} pixel @param {number} width */
  #claim([x, y], width) {
    for (const [across, down] of CORNERS) {
      const left = across > 0 ? x + this.gap : x - this.gap - width;
      const middle = y + down * (this.gap + LABEL_SIZE / 3);
      const isTaken = this.#written.some(
        ([from, to, other]) =>
          left < to + 3 && from < left + width + 3 && Math.abs(middle - other) <= LABEL_SIZE,
      );
      const isInSight =
        this.camera.shows([left, middle - LABEL_SIZE / 2]) &&
        this.camera.shows([left + width, middle + LABEL_SIZE / 2]);
      if (isTaken || !isInSight) continue;
      this.#written.push([left, left + width, middle]);
      return [left, middle];
    }
    return null;
  }
}
