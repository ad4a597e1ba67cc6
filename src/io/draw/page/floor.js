// Paints the part of the map that is in sight.

import { Cells, FULL_COVER, SHADE_SHIFT } from "./cells.js";

/** @import {Camera} from "./camera.js" */
/** @import {MapData} from "./data.js" */
/** @import {Pen} from "./dom.js" */

const FAINTEST_BLOCK = 0.45; // The opacity of a block that holds one cell of its shade.
const LEAST_RULED_CELL = 14; // Pixels.

/** For each value of a block, its pixel. @param {MapData} map */
function blockPixels({ shades }) {
  const bytes = new Uint8ClampedArray(4 * 256).fill(255);
  shades.forEach(([colour], shade) => {
    const channels = [1, 3, 5].map((k) => Number.parseInt(colour.slice(k, k + 2), 16));
    for (let cover = 0; cover <= FULL_COVER; cover++) {
      const opacity = FAINTEST_BLOCK + ((1 - FAINTEST_BLOCK) * cover) / FULL_COVER;
      const overWhite = channels.map((value) => 255 - (255 - value) * opacity);
      bytes.set(overWhite, 4 * ((shade << SHADE_SHIFT) | cover));
    }
  });
  return new Uint32Array(bytes.buffer);
}

/** The blocks that are in sight, with `right` and `bottom` just beyond them.
 * @param {Camera} camera @param {{width: number, height: number}} grid @param {number} [side] */
export function blocksInSight(camera, grid, side = 1) {
  const [x, y, width, height] = camera.inSight;
  return {
    left: Math.max(0, Math.floor(x / side)),
    top: Math.max(0, Math.floor(y / side)),
    right: Math.min(grid.width, Math.ceil((x + width) / side)),
    bottom: Math.min(grid.height, Math.ceil((y + height) / side)),
  };
}

export class Floor {
  #map;
  #cells;
  #pixels;
  #scratch = document.createElement("canvas");

  /** @param {MapData} map */
  constructor(map) {
    this.#map = map;
    this.#cells = new Cells(map);
    this.#pixels = blockPixels(map);
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    // A block is never smaller than a pixel, so none is dropped in scaling.
    const depth = Math.max(0, Math.ceil(-Math.log2(camera.scale * Math.min(1, devicePixelRatio))));
    const [level, side] = [this.#cells.level(depth), 2 ** depth];
    const { left, top, right, bottom } = blocksInSight(camera, level, side);
    if (left >= right || top >= bottom) return;
    const image = new ImageData(right - left, bottom - top);
    const target = new Uint32Array(image.data.buffer);
    for (let y = top, next = 0; y < bottom; y++) {
      for (let x = left; x < right; x++)
        target[next++] = this.#pixels[level.blocks[y * level.width + x]];
    }
    Object.assign(this.#scratch, { width: image.width, height: image.height });
    this.#scratch.getContext("2d")?.putImageData(image, 0, 0);
    const [x, y] = camera.toScreen([left * side, top * side]);
    const size = side * camera.scale;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.#scratch, x, y, image.width * size, image.height * size);
    if (camera.scale >= LEAST_RULED_CELL) this.#rule(pen, camera);
  }

  /** @param {Pen} pen @param {Camera} camera */
  #rule(pen, camera) {
    const { left, top, right, bottom } = blocksInSight(camera, this.#map);
    const [fromX, fromY] = camera.toScreen([left, top]);
    const [toX, toY] = camera.toScreen([right, bottom]);
    pen.fillStyle = "#1c243012";
    for (let x = fromX; x < toX + 1; x += camera.scale)
      pen.fillRect(x - 0.5, fromY, 1, toY - fromY);
    for (let y = fromY; y < toY + 1; y += camera.scale)
      pen.fillRect(fromX, y - 0.5, toX - fromX, 1);
  }
}
