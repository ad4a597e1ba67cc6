// The map and the routes, on four canvases so that playing redraws only what moves.

/**
 * @typedef {[kind: string, vertex: number, cost: number, load: number, name: string,
 *   notes?: string, pickup?: number]} StopData
 * @typedef {{cost: number, line: number[], jumps: [vertex: number, cost: number][],
 *   stops: StopData[], timetable?: TimetableData, ticks?: TickData}} RouteData `line` is x, y, x, y...
 * @typedef {{box: number[], carries: boolean, speed: number, headline: string, details: string,
 *   facilities: [number, number, string][], unrouted: [number, number, string][],
 *   unserved: string[], skipped: string[], timed: boolean, clockTimes: boolean,
 *   unit: string, headings?: [x: number, y: number, angle: number][],
 *   ticks?: TickClock, routes: RouteData[]}} PlanData
 * @typedef {{width: number, height: number, layers: {colour: string, outlines: string[]}[],
 *   chevron: string, arrowColour: string, arrows: {degrees: number, outlines: string[]}[],
 *   linkColour: string, links: [number, number, number, number, both: boolean][]}} MapData
 * @typedef {{palette: string[], map: ?MapData,
 *   plans: PlanData[]}} PageData
 * @typedef {[x: number, y: number]} Point
 */

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {PageData} */
const page = JSON.parse(element("data").textContent ?? "");

/**
 * The last index below `count` whose cost is at most `cost`, or 0.
 * @type {(count: number, costAt: (index: number) => number, cost: number) => number}
 */
function lastUpTo(count, costAt, cost) {
  let low = 0;
  for (let high = count; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (costAt(middle) <= cost) low = middle;
    else high = middle;
  }
  return low;
}

/** A route, with its cost spread evenly between one stop and the next. */
class Walk {
  /** @param {RouteData} route @param {number} agent */
  constructor(route, agent) {
    this.line = route.line;
    this.stops = route.stops;
    this.timetable = route.ticks ? new TickTimetable(route, route.ticks) : new Timetable(route);
    this.cost = this.timetable.cost;
    /** The cost in cells of each link that it takes, by the vertex where that lands. */
    this.jumps = new Map(route.jumps);
    this.colour = page.palette[agent % page.palette.length];
    this.costs = new Float64Array(route.line.length / 2);
    let from = 0;
    for (const [, vertex, cost] of route.ticks ? [] : route.stops) {
      this.spread(from, vertex, cost);
      from = vertex;
    }
    this.spread(from, this.costs.length - 1, this.cost);
  }

  /** @param {number} from @param {number} to @param {number} cost The cost at `to`. */
  spread(from, to, cost) {
    if (to <= from) return;
    const { costs, line } = this;
    let length = 0;
    for (let k = from + 1; k <= to; k++) {
      const leg = Math.hypot(line[2 * k] - line[2 * k - 2], line[2 * k + 1] - line[2 * k - 1]);
      length += this.jumps.get(k) ?? leg;
      costs[k] = length;
    }
    const rate = length > 0 ? (cost - costs[from]) / length : 0;
    for (let k = from + 1; k < to; k++) costs[k] = costs[from] + costs[k] * rate;
    costs[to] = cost;
  }

  /** @param {number} vertex @returns {Point} */
  point(vertex) {
    return [this.line[2 * vertex], this.line[2 * vertex + 1]];
  }

  /** @param {number} cost */
  vertexAt(cost) {
    return lastUpTo(this.costs.length, (k) => this.costs[k], cost);
  }

  /** @param {number} cost @returns {Point} */
  pointAt(cost) {
    const k = this.vertexAt(cost);
    const [x, y] = this.point(k);
    if (k + 1 >= this.costs.length || this.costs[k + 1] <= this.costs[k]) return [x, y];
    const share = (cost - this.costs[k]) / (this.costs[k + 1] - this.costs[k]);
    const [nextX, nextY] = this.point(k + 1);
    return [x + (nextX - x) * share, y + (nextY - y) * share];
  }
}

/** The map as an image of one pixel a cell, or fewer if it is huge. @param {MapData} map */
function paintMap(map) {
  const scale = Math.min(1, 4096 / Math.max(map.width, map.height));
  const image = document.createElement("canvas");
  image.width = Math.ceil(map.width * scale);
  image.height = Math.ceil(map.height * scale);
  const pen = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"));
  pen.scale(image.width / map.width, image.height / map.height);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, map.width, map.height);
  for (const layer of map.layers) {
    pen.fillStyle = layer.colour;
    for (const outline of layer.outlines) pen.fill(new Path2D(outline));
  }
  Object.assign(pen, { fillStyle: map.arrowColour, globalAlpha: 0.12 });
  for (const outline of map.arrows.flatMap((layer) => layer.outlines)) pen.fill(new Path2D(outline));
  return image;
}

/** What is in sight: a point of the plan is at pixel `offset + scale * point`. */
class View {
  /** @param {PlanData} plan @param {Walk[]} walks @param {?HTMLCanvasElement} mapImage */
  constructor(plan, walks, mapImage) {
    this.plan = plan;
    this.walks = walks;
    this.mapImage = mapImage;
    this.stopCount = walks.reduce((sum, walk) => sum + walk.stops.length, 0);
    this.width = this.height = this.scale = this.fittedScale = 1;
    this.offset = [0, 0];
    /** The time up to which the walked lines are drawn; null if all must be drawn again. */
    this.drawnTo = /** @type {?number} */ (null);
    this.fit();
  }

  fit() {
    const [left, top, width, height] = this.plan.box;
    const margin = 48;
    this.width = element("stage").clientWidth;
    this.height = element("stage").clientHeight;
    const room = [Math.max(1, this.width - margin), Math.max(1, this.height - margin)];
    this.scale = this.fittedScale = Math.min(room[0] / width, room[1] / height);
    this.centreOn([left + width / 2, top + height / 2]);
  }

  /** @param {Point} point */
  centreOn([x, y]) {
    this.offset = [this.width / 2 - x * this.scale, this.height / 2 - y * this.scale];
    this.drawnTo = null;
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.offset = [this.offset[0] + across, this.offset[1] + down];
    this.drawnTo = null;
  }

  /** @param {number} factor @param {Point} pixel It stays where it is. */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const most = Math.max(200, 4 * this.fittedScale);
    const change = Math.min(most, Math.max(this.fittedScale / 2, this.scale * factor)) / this.scale;
    this.scale *= change;
    this.pan((x - this.offset[0]) * (1 - change), (y - this.offset[1]) * (1 - change));
  }

  /** @param {Point} point @returns {Point} */
  pixel([x, y]) {
    return [this.offset[0] + x * this.scale, this.offset[1] + y * this.scale];
  }

  /** @param {Point} pixel */
  shows([x, y]) {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /** The size of a stop's dot, by the room between stops. */
  get radius() {
    const [, , width, height] = this.plan.box;
    const room = this.scale * Math.sqrt((width * height) / (this.stopCount + this.plan.skipped.length + 1));
    return Math.min(5.5, Math.max(1, room / 9));
  }

  /** @param {string} id @param {boolean} wipe */
  pen(id, wipe = true) {
    const canvas = /** @type {HTMLCanvasElement} */ (element(id));
    const [width, height] = [this.width, this.height].map((n) => Math.round(n * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    if (wipe) pen.clearRect(0, 0, this.width, this.height);
    pen.lineJoin = pen.lineCap = "round";
    return pen;
  }

  /** @param {number} time @param {?Point} chosen The stop to ring. */
  draw(time, chosen) {
    if (this.drawnTo === null) {
      this.drawStill();
      drawMarks(this, this.pen("marks"));
    }
    const from = this.drawnTo !== null && this.drawnTo <= time ? this.drawnTo : 0;
    const walked = this.pen("walked", from === 0);
    walked.lineWidth = Math.max(1, 0.7 * this.radius);
    for (const walk of this.walks) {
      this.stroke(walked, walk, walk.timetable.costAt(from), walk.timetable.costAt(time));
    }
    this.drawnTo = time;
    drawAgents(this, this.pen("moving"), time, chosen);
  }

  drawStill() {
    const pen = this.pen("still");
    if (this.mapImage && page.map) {
      pen.imageSmoothingEnabled = this.scale < 2;
      const [width, height] = [page.map.width * this.scale, page.map.height * this.scale];
      pen.drawImage(this.mapImage, this.offset[0], this.offset[1], width, height);
      drawArrows(this, pen);
      drawLinks(this, pen, page.map);
    }
    pen.globalAlpha = 0.35;
    pen.lineWidth = Math.max(1, 0.4 * this.radius);
    for (const walk of this.walks) this.stroke(pen, walk, 0, walk.cost);
    pen.globalAlpha = 1;
  }

  /**
   * Strokes the part of a walk between two costs, in short pieces: long paths are slow to paint.
   * @param {CanvasRenderingContext2D} pen @param {Walk} walk @param {number} from @param {number} to
   */
  stroke(pen, walk, from, to) {
    if (walk.line.length === 0 || from >= Math.min(to, walk.cost)) return;
    const piece = 64;
    const last = walk.vertexAt(to);
    let [x, y] = this.pixel(walk.pointAt(from));
    let drawn = 0;
    pen.strokeStyle = walk.colour;
    pen.beginPath();
    pen.moveTo(x, y);
    for (let k = walk.vertexAt(from) + 1; k <= last; k++) {
      const [nextX, nextY] = this.pixel(walk.point(k));
      if (walk.jumps.has(k)) pen.moveTo((x = nextX), (y = nextY));
      if (Math.abs(nextX - x) + Math.abs(nextY - y) < 1) continue;
      pen.lineTo((x = nextX), (y = nextY));
      if (++drawn % piece !== 0) continue;
      pen.stroke();
      pen.beginPath();
      pen.moveTo(x, y);
    }
    if (!walk.jumps.has(last + 1)) pen.lineTo(...this.pixel(walk.pointAt(to)));
    pen.stroke();
    drawJumps(this, pen, walk, from, to);
  }
}
