// The map's arrows and links, and the jumps that routes make by those.

const LEAST_CHEVRON = 5; // Pixels; smaller cells show only a tint.
const TILE = 64;

const arrowLayers = (page.map?.arrows ?? []).map(({ degrees, outlines }) => {
  const map = /** @type {MapData} */ (page.map);
  const tile = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  pen.setTransform(new DOMMatrix().scale(TILE).translate(0.5, 0.5).rotate(degrees).translate(-0.5, -0.5));
  Object.assign(pen, { strokeStyle: map.arrowColour, lineWidth: 0.08, globalAlpha: 0.7 });
  pen.lineJoin = pen.lineCap = "round";
  pen.stroke(new Path2D(map.chevron));
  const pattern = /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
  pattern.setTransform(new DOMMatrix().scale(1 / TILE));
  return { pattern, paths: outlines.map((outline) => new Path2D(outline)) };
});

/** @type {(view: View, pen: CanvasRenderingContext2D) => void} */
function drawArrows(view, pen) {
  if (view.scale < LEAST_CHEVRON) return;
  pen.save();
  pen.transform(view.scale, 0, 0, view.scale, view.offset[0], view.offset[1]);
  pen.imageSmoothingEnabled = true;
  for (const { pattern, paths } of arrowLayers) {
    pen.fillStyle = pattern;
    for (const path of paths) pen.fill(path);
  }
  pen.restore();
}

/** @type {(pen: CanvasRenderingContext2D, from: Point, to: Point, dashes: number[]) => void} */
function drawDashes(pen, from, to, dashes) {
  pen.setLineDash(dashes);
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
  pen.setLineDash([]);
}

/**
 * A diamond on each end, which is hollow where the link cannot be entered.
 * @type {(view: View, pen: CanvasRenderingContext2D, map: MapData) => void}
 */
function drawLinks(view, pen, map) {
  const radius = Math.max(4, 0.45 * view.scale);
  /** @type {(at: Point, isEntrance: boolean) => void} */
  const drawLanding = ([x, y], isEntrance) => {
    const shape = new Path2D(`M${x} ${y - radius}L${x + radius} ${y} ${x} ${y + radius} ${x - radius} ${y}z`);
    if (isEntrance) pen.fill(shape);
    pen.stroke(shape);
  };
  Object.assign(pen, { strokeStyle: map.linkColour, fillStyle: `${map.linkColour}59`, lineWidth: 1 });
  for (const [fromX, fromY, toX, toY, both] of map.links) {
    const [from, to] = [view.pixel([fromX + 0.5, fromY + 0.5]), view.pixel([toX + 0.5, toY + 0.5])];
    drawDashes(pen, from, to, [1, 4]);
    drawLanding(from, true);
    drawLanding(to, both);
  }
}

/**
 * Each is drawn from its beginning, so that the dashes of one frame fall on those of the last.
 * @type {(view: View, pen: CanvasRenderingContext2D, walk: Walk, from: number, to: number) => void}
 */
function drawJumps(view, pen, walk, from, to) {
  for (const vertex of walk.jumps.keys()) {
    if (walk.costs[vertex] < from || walk.costs[vertex - 1] > to) continue;
    const end = walk.costs[vertex] <= to ? walk.point(vertex) : walk.pointAt(to);
    drawDashes(pen, view.pixel(walk.point(vertex - 1)), view.pixel(end), [4, 9]);
  }
}
