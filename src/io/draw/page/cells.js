// Every cell of the map, and coarser copies for a view from afar.

/** @import {MapData} from "./data.js" */

/**
 * @typedef {object} Level
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array} blocks Row by row. The high four bits are the highest shade in the block,
 *   so that no wall vanishes, and the low four say how much of the block has it.
 */

export const SHADE_SHIFT = 4;
export const FULL_COVER = 15;

/** @param {MapData} map @returns {Level} */
function decodeCells({ width, height, rows }) {
  const blocks = new Uint8Array(width * height);
  rows.forEach((row, y) => {
    let next = y * width;
    if (row === "") blocks.copyWithin(next, next - width, next);
    for (let k = 0; k < row.length; ) {
      const shade = row.charCodeAt(k++) - "A".charCodeAt(0);
      let length = 0;
      while (k < row.length && row[k] <= "9") length = 10 * length + Number(row[k++]);
      const end = next + Math.max(1, length);
      while (next < end) blocks[next++] = (shade << SHADE_SHIFT) | FULL_COVER;
    }
  });
  return { width, height, blocks };
}

/** @param {number} block @param {number} shade */
const coverOf = (block, shade) => (block >> SHADE_SHIFT === shade ? block & FULL_COVER : 0);

/** Merges each two by two blocks. @param {Level} fine @returns {Level} */
function halved(fine) {
  const [width, height] = [Math.ceil(fine.width / 2), Math.ceil(fine.height / 2)];
  const blocks = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const upper = 2 * y * fine.width;
    const lower = Math.min(2 * y + 1, fine.height - 1) * fine.width;
    for (let x = 0; x < width; x++) {
      const right = Math.min(2 * x + 1, fine.width - 1);
      const a = fine.blocks[upper + 2 * x];
      const b = fine.blocks[upper + right];
      const c = fine.blocks[lower + 2 * x];
      const d = fine.blocks[lower + right];
      const shade = Math.max(a, b, c, d) >> SHADE_SHIFT;
      const cover = coverOf(a, shade) + coverOf(b, shade) + coverOf(c, shade) + coverOf(d, shade);
      blocks[y * width + x] = (shade << SHADE_SHIFT) | Math.ceil(cover / 4);
    }
  }
  return { width, height, blocks };
}

export class Cells {
  #levels;

  /** @param {MapData} map */
  constructor(map) {
    this.#levels = [decodeCells(map)];
  }

  /** Its blocks are `2 ** depth` cells wide. @param {number} depth @returns {Level} */
  level(depth) {
    this.#levels[depth] ??= halved(this.level(depth - 1));
    return this.#levels[depth];
  }
}
