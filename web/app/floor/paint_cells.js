// Draws the part of a floor that is in sight.

/** @import {Camera} from "../../../src/io/draw/page/camera.js" */
/** @import {Bytes} from "../engine/messages.js" */
/** @import {Floor} from "./floor.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Span Of cells. */

/** For the costs from 2 to 9. */
const SLOW = "#fbf3dc #f9ecc9 #f7e4b6 #f4dca3 #f1d390 #edca7d #e8c06b #e3b659".split(" ");

/** Where many cells share a pixel, the latest of these is shown, so that thin walls stay. */
const COLOURS = [
  ["?", "#e4e7ec"],
  ...[...".><^v"].map((letter) => [letter, "#ffffff"]),
  ...SLOW.map((colour, k) => [String(k + 2), colour]),
  ["~", "#f3dada"],
  ["B", "#c5cfdc"],
  ["#", "#3a4656"],
];
const RANKS = new Uint8Array(128);
for (const [rank, [letter]] of COLOURS.entries()) RANKS[letter.charCodeAt(0)] = rank;
const PIXELS = new Uint32Array(
  Uint8Array.from(
    COLOURS.flatMap(([, hex]) => [...[1, 3, 5].map((k) => parseInt(hex.slice(k, k + 2), 16)), 255]),
  ).buffer,
);

const LONGEST_SIDE = 1600; // Pixels of a picture of cells.
const LEAST_FOR = { lines: 9, arrows: 7, names: 34 }; // Pixels to a cell.

/** @param {Bytes} cells @param {number} width @param {Span} span */
function pictureOf(cells, width, { left, top, right, bottom }) {
  const block = Math.ceil(Math.max(right - left, bottom - top) / LONGEST_SIDE);
  const [across, down] = [Math.ceil((right - left) / block), Math.ceil((bottom - top) / block)];
  const image = new ImageData(across, down);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = top; y < bottom; y++) {
    const row = Math.floor((y - top) / block) * across;
    for (let x = left; x < right; x++) {
      const pixel = row + Math.floor((x - left) / block);
      pixels[pixel] = Math.max(pixels[pixel], RANKS[cells[y * width + x]]);
    }
  }
  for (let k = 0; k < pixels.length; k++) pixels[k] = PIXELS[pixels[k]];
  const canvas = new OffscreenCanvas(across, down);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return { canvas, left, top, width: across * block, height: down * block };
}

/** Of large floors, whole. @type {WeakMap<Bytes, ReturnType<typeof pictureOf>>} */
const overviews = new WeakMap();

/** @param {Floor} floor @param {Bytes} cells @param {Span} span */
function pictureFor({ width, height }, cells, span) {
  if (Math.max(span.right - span.left, span.bottom - span.top) <= LONGEST_SIDE) {
    return pictureOf(cells, width, span);
  }
  const whole = { left: 0, top: 0, right: width, bottom: height };
  const overview = overviews.get(cells) ?? pictureOf(cells, width, whole);
  overviews.set(cells, overview);
  return overview;
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Span} span */
function paintLines(pen, camera, { left, top, right, bottom }) {
  pen.beginPath();
  for (let x = left; x <= right; x++) {
    pen.moveTo(...camera.toScreen([x, top]));
    pen.lineTo(...camera.toScreen([x, bottom]));
  }
  for (let y = top; y <= bottom; y++) {
    pen.moveTo(...camera.toScreen([left, y]));
    pen.lineTo(...camera.toScreen([right, y]));
  }
  Object.assign(pen, { strokeStyle: "#8793a633", lineWidth: 1 });
  pen.stroke();
}

/** @type {Record<string, [number, number]>} */
const HEADINGS = { ">": [1, 0], v: [0, 1], "<": [-1, 0], "^": [0, -1] };

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Floor} floor
 * @param {Bytes} cells @param {Span} span */
function paintSigns(pen, camera, floor, cells, { left, top, right, bottom }) {
  const size = camera.scale;
  Object.assign(pen, { strokeStyle: "#5b84b8", lineWidth: Math.max(1, size / 12) });
  Object.assign(pen, { fillStyle: "#1c2430", textAlign: "center", textBaseline: "middle" });
  pen.font = `${Math.min(13, size / 3.6)}px system-ui, sans-serif`;
  pen.beginPath();
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const index = row * floor.width + column;
      const [x, y] = camera.toScreen([column + 0.5, row + 0.5]);
      const name = size >= LEAST_FOR.names && floor.binAt.get(index);
      if (name) pen.fillText(name, x, y, size - 2);
      const heading = HEADINGS[String.fromCharCode(cells[index])];
      if (!heading) continue;
      const [along, down] = [heading[0] * size * 0.14, heading[1] * size * 0.14];
      pen.moveTo(x - along - 2 * down, y - down - 2 * along);
      pen.lineTo(x + along, y + down);
      pen.lineTo(x - along + 2 * down, y - down + 2 * along);
    }
  }
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Floor} floor
 * @param {Bytes} cells */
export function paintCells(pen, camera, floor, cells) {
  const [x, y, across, down] = camera.inSight;
  const span = {
    left: Math.max(0, Math.floor(x)),
    top: Math.max(0, Math.floor(y)),
    right: Math.min(floor.width, Math.ceil(x + across)),
    bottom: Math.min(floor.height, Math.ceil(y + down)),
  };
  if (span.left >= span.right || span.top >= span.bottom) return;
  const { canvas, left, top, width, height } = pictureFor(floor, cells, span);
  const { scale } = camera;
  pen.imageSmoothingEnabled = width * scale * devicePixelRatio < canvas.width;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(canvas, ...camera.toScreen([left, top]), width * scale, height * scale);
  Object.assign(pen, { strokeStyle: "#b4bdca", lineWidth: 1 });
  pen.strokeRect(...camera.toScreen([0, 0]), floor.width * scale, floor.height * scale);
  if (scale >= LEAST_FOR.lines) paintLines(pen, camera, span);
  if (scale >= LEAST_FOR.arrows) paintSigns(pen, camera, floor, cells, span);
}
