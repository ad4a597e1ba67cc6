// The map's arrows and links.

import { page } from "./data.js";
import { drawDashes, drawLanding } from "./symbols.js";

/** @import {Camera} from "./camera.js" */
/** @import {MapData} from "./data.js" */
/** @import {Pen} from "./dom.js" */

const LEAST_CHEVRON = 5; // Pixels; smaller cells show only a tint.
const TILE = 64;

/** One cell's chevron, turned from the right. @param {MapData} map @param {number} degrees */
export function chevronTile(map, degrees) {
  const tile = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
  const pen = /** @type {Pen} */ (tile.getContext("2d"));
  pen.setTransform(
    new DOMMatrix().scale(TILE).translate(0.5, 0.5).rotate(degrees).translate(-0.5, -0.5),
  );
  Object.assign(pen, { strokeStyle: map.arrowColour, lineWidth: 0.08, globalAlpha: 0.7 });
  pen.lineJoin = pen.lineCap = "round";
  pen.stroke(new Path2D(map.chevron));
  return tile;
}

const arrowLayers = (page.map?.arrows ?? []).map(({ degrees, outlines }) => ({
  tile: chevronTile(/** @type {MapData} */ (page.map), degrees),
  paths: outlines.map((outline) => new Path2D(outline)),
}));

/** @param {Pen} pen @param {Camera} camera @param {MapData} map */
export function drawArrows(pen, camera, map) {
  pen.save();
  pen.transform(camera.scale, 0, 0, camera.scale, ...camera.offset);
  pen.imageSmoothingEnabled = true;
  for (const { tile, paths } of arrowLayers) {
    const chevrons = /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
    chevrons.setTransform(new DOMMatrix().scale(1 / TILE));
    const tint = `${map.arrowColour}1f`;
    for (const fill of camera.scale < LEAST_CHEVRON ? [tint] : [tint, chevrons]) {
      pen.fillStyle = fill;
      for (const path of paths) pen.fill(path);
    }
  }
  pen.restore();
}

/** @param {Pen} pen @param {Camera} camera @param {MapData} map */
export function drawLinks(pen, camera, map) {
  const radius = Math.max(4, 0.45 * camera.scale);
  for (const [fromX, fromY, toX, toY, both] of map.links) {
    const from = camera.toScreen([fromX + 0.5, fromY + 0.5]);
    const to = camera.toScreen([toX + 0.5, toY + 0.5]);
    drawLanding(pen, from, radius, map.linkColour, true);
    drawLanding(pen, to, radius, map.linkColour, both);
    drawDashes(pen, from, to, [1, 4]);
  }
}
