// The symbols on the map: stops, their labels, and the agents.

const INK = "#1c2330";
const MUTED = "#7c8694";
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

/** @type {(pen: CanvasRenderingContext2D, at: Point, radius: number) => void} */
function drawDelivery(pen, [x, y], radius) {
  pen.fill(new Path2D(`M${x} ${y + 1.6 * radius}l${-1.5 * radius} ${-2.6 * radius}h${3 * radius}z`));
}

/** @type {(pen: CanvasRenderingContext2D, at: Point, angle: number) => void} */
function drawHeading(pen, [x, y], angle) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  Object.assign(pen, { strokeStyle: INK, lineWidth: 1.5 });
  pen.stroke(new Path2D("M0 0h17m-5-4l5 4l-5 4"));
  pen.restore();
}

/** @type {(pen: CanvasRenderingContext2D, at: Point, radius: number) => void} */
function drawSkipped(pen, at, radius) {
  Object.assign(pen, { strokeStyle: MUTED, lineWidth: 0.3 * radius });
  circle(pen, at, 0.85 * radius);
  pen.stroke();
}

/**
 * A dotted line from the agent to the delivery of each load that it has on board.
 * @type {(view: View, pen: CanvasRenderingContext2D, walk: Walk, at: Point, time: number) => void}
 */
function drawTies(view, pen, walk, at, time) {
  if (view.stopCount > MOST_LABELS || time < walk.timetable.begins) return;
  const reached = walk.timetable.stopAt(time);
  Object.assign(pen, { lineWidth: 1.5, strokeStyle: walk.colour });
  for (const [, vertex, , , , , pickup = Infinity] of walk.stops.slice(reached + 1)) {
    if (pickup <= reached) drawDashes(pen, at, view.pixel(walk.point(vertex)), [0.5, 4]);
  }
}

/**
 * A ring that closes as the time passes: amber for waiting, and the agent's colour for work.
 * @type {(pen: CanvasRenderingContext2D, at: Point, colour: string, activity: Activity,
 *   time: number, radius: number) => void}
 */
function drawActivity(pen, at, colour, { doing, from, until }, time, radius) {
  const top = -Math.PI / 2;
  Object.assign(pen, { lineWidth: 4, strokeStyle: doing === "waiting" ? "#f59f00" : colour });
  pen.globalAlpha = 0.25;
  circle(pen, at, radius);
  pen.stroke();
  pen.globalAlpha = 1;
  pen.beginPath();
  pen.arc(...at, radius, top, top + (2 * Math.PI * (time - from)) / (until - from));
  pen.stroke();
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
  for (const [x, y, angle] of plan.headings ?? []) {
    if (view.stopCount <= MOST_LABELS) drawHeading(pen, view.pixel([x, y]), angle);
  }
  for (const [x, y, kind] of plan.facilities) drawFacility(pen, view.pixel([x, y]), kind);
  /** @type {Map<string, [Point, string]>} */
  const facilities = new Map();
  /** @type {[Point, number, string][]} */
  const inSight = [];
  for (const walk of view.walks) {
    pen.fillStyle = walk.colour;
    walk.stops.forEach(([kind, vertex, , , name, , pickup], k) => {
      const at = view.pixel(walk.point(vertex));
      if (!view.shows(at)) return;
      const delivers = kind === "delivery";
      if (kind !== "target" && !delivers) return void facilities.set(kind + at, [at, kind]);
      // Crowded dots would hide the line.
      if (radius > 1) (delivers ? drawDelivery : drawDot)(pen, at, radius);
      if (inSight.length <= MOST_LABELS) inSight.push([at, k, delivers ? `(from ${pickup})` : name]);
    });
  }
  for (const layer of ["depot", "end", "start"]) {
    for (const [at, kind] of facilities.values()) if (kind === layer) drawFacility(pen, at, kind);
  }
  for (const [x, y, kind] of plan.unrouted) {
    pen.fillStyle = INK;
    if (kind === "unserved") drawFacility(pen, view.pixel([x, y]), kind);
    else if (kind === "skipped") drawSkipped(pen, view.pixel([x, y]), radius);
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
  // Agents that keep apart must look it, so they are no larger than their cells.
  const size = view.plan.ticks ? Math.min(9, Math.max(2.5, 0.45 * view.scale)) : 9;
  for (const walk of view.walks) {
    if (walk.stops.length === 0) continue;
    const at = view.pixel(walk.pointAt(walk.timetable.costAt(time)));
    const activity = walk.timetable.activityAt(time);
    drawTies(view, pen, walk, at, time);
    if (activity) drawActivity(pen, at, walk.colour, activity, time, (size * 5) / 3);
    Object.assign(pen, { lineWidth: size / 4.5, strokeStyle: INK, fillStyle: walk.colour });
    pen.globalAlpha = time < walk.timetable.begins ? 0.35 : 1;
    circle(pen, at, size);
    pen.fill();
    pen.stroke();
    pen.globalAlpha = 1;
  }
}
