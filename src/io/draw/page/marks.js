// The symbols on the map: stops, their labels, and the agents.

const INK = "#1c2330";
const MOST_LABELS = 400;

/** @type {(pen: CanvasRenderingContext2D, at: Point, radius: number) => void} */
function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @type {(pen: CanvasRenderingContext2D, at: Point, kind: string) => void} */
function drawFacility(pen, [x, y], kind) {
  const outlines = /** @type {Record<string, string>} */ ({
    start: "m8 0l-13-7v14z",
    end: "m-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0",
    depot: "m-8-8h16v16h-16z",
    unserved: "m-5-5l10 10m0-10l-10 10",
  });
  const shape = new Path2D(`M${x} ${y}${outlines[kind]}`);
  pen.lineWidth = kind === "unserved" ? 3 : 1.5;
  pen.strokeStyle = kind === "unserved" ? "#d92020" : INK;
  pen.fillStyle = kind === "depot" ? "#ffd43b" : INK;
  if (kind === "start" || kind === "depot") pen.fill(shape);
  pen.stroke(shape);
}

/** @type {(pen: CanvasRenderingContext2D, at: Point, radius: number) => void} */
function drawDot(pen, at, radius) {
  if (radius < 2) {
    pen.fillRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius);
  } else {
    circle(pen, at, radius);
    pen.fill();
  }
}

/**
 * Writes each label that does not run into an earlier one.
 * @type {(pen: CanvasRenderingContext2D, labels: [Point, string][], gap: number) => void}
 */
function drawLabels(pen, labels, gap) {
  const size = 12;
  /** @type {number[][]} */
  const written = [];
  Object.assign(pen, { font: `${size}px system-ui, sans-serif`, lineWidth: 3 });
  Object.assign(pen, { fillStyle: INK, strokeStyle: "#fff" });
  for (const [[atX, atY], text] of labels) {
    const [x, y, width] = [atX + gap, atY - gap, pen.measureText(text).width];
    if (written.some(([l, r, b]) => x < r && l < x + width && Math.abs(y - b) < size)) continue;
    written.push([x, x + width, y]);
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}

/** @type {(view: View, pen: CanvasRenderingContext2D) => void} */
function drawMarks(view, pen) {
  const { plan, radius } = view;
  for (const [x, y, kind] of plan.facilities) drawFacility(pen, view.pixel([x, y]), kind);
  /** @type {Map<string, [Point, string]>} */
  const facilities = new Map();
  /** @type {[Point, number, string][]} */
  const inSight = [];
  for (const walk of view.walks) {
    pen.fillStyle = walk.colour;
    walk.stops.forEach(([kind, vertex, , , name], k) => {
      const at = view.pixel(walk.point(vertex));
      if (!view.shows(at)) return;
      if (kind !== "target") return void facilities.set(kind + at, [at, kind]);
      if (radius > 1) drawDot(pen, at, radius); // Crowded dots would hide the line.
      if (inSight.length <= MOST_LABELS) inSight.push([at, k, name]);
    });
  }
  for (const layer of ["depot", "end", "start"]) {
    for (const [at, kind] of facilities.values()) if (kind === layer) drawFacility(pen, at, kind);
  }
  for (const [x, y, unservable] of plan.unrouted) {
    pen.fillStyle = INK;
    if (unservable) drawFacility(pen, view.pixel([x, y]), "unserved");
    else drawDot(pen, view.pixel([x, y]), radius);
  }
  if (inSight.length > MOST_LABELS) return;
  const named = inSight.length <= MOST_LABELS / 8;
  /** @type {(number: number, name: string) => string} */
  const label = (number, name) => `${number} ${named ? [...name].slice(0, 24).join("") : ""}`;
  drawLabels(pen, inSight.map(([at, number, name]) => [at, label(number, name)]), radius + 1);
}

/** @type {(view: View, pen: CanvasRenderingContext2D, time: number, chosen: ?Point) => void} */
function drawAgents(view, pen, time, chosen) {
  if (chosen) {
    Object.assign(pen, { lineWidth: 3, strokeStyle: "#f5b400" });
    circle(pen, view.pixel(chosen), 7);
    pen.stroke();
  }
  Object.assign(pen, { lineWidth: 2, strokeStyle: INK });
  for (const walk of view.walks) {
    if (walk.stops.length === 0) continue;
    pen.fillStyle = walk.colour;
    circle(pen, view.pixel(walk.pointAt(time)), 9);
    pen.fill();
    pen.stroke();
  }
}
