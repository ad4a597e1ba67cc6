// The player: its clock, the lists beside the map, and the controls.

const ROW_HEIGHT = 24; // As `.row` in the style sheet.
const TALLEST_LIST = 8e6; // Browsers cut off taller elements.
const MOST_UNSERVED_LISTED = 1000;

const stage = element("stage");
const stopList = element("stops");
const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
const speedChoice = /** @type {HTMLSelectElement} */ (element("speed"));
const groupChoice = /** @type {HTMLSelectElement} */ (element("group"));
const mapImage = page.map && paintMap(page.map);
const figures = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 5,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
  useGrouping: false,
});

/** @type {(tag: string, text: string) => HTMLElement} */
const withText = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @type {(id: string, labels: string[]) => void} */
function listLeftOut(id, labels) {
  element(id).hidden = labels.length === 0;
  const listed = labels.slice(0, MOST_UNSERVED_LISTED);
  if (listed.length < labels.length) listed.push("…");
  element(id).children[1].textContent = listed.join("\n");
}

/** One plan, at one moment. */
class Player {
  /** @param {PlanData} plan */
  constructor(plan) {
    this.plan = plan;
    this.walks = plan.routes.map((route, agent) => new Walk(route, agent));
    this.ends = this.walks.reduce((last, walk) => Math.max(last, walk.timetable.ends), 0);
    this.begins = this.walks.reduce((first, walk) => Math.min(first, walk.timetable.begins), this.ends);
    this.duration = this.ends - this.begins;
    this.time = this.begins;
    /** The agent whose stops are listed, and the last of them that it has reached. */
    this.agent = this.stop = 0;
    /** When the last frame was played; null while paused. */
    this.lastFrame = /** @type {?number} */ (null);
    this.describePlan();
    this.view = new View(plan, this.walks, mapImage);
  }

  get stops() {
    return this.walks[this.agent]?.stops ?? [];
  }

  describePlan() {
    const { plan } = this;
    document.title = element("headline").textContent = plan.headline;
    element("details").textContent = plan.details;
    document.body.classList.toggle("carries", plan.carries);
    document.body.classList.toggle("timed", plan.timed || !!plan.ticks);
    element("tick-keys").hidden = !plan.ticks;
    listLeftOut("unserved", plan.unserved);
    listLeftOut("skipped", plan.skipped);
    const buttons = this.walks.map((walk, agent) => {
      const button = withText("button", "");
      button.style.setProperty("--colour", walk.colour);
      button.onclick = () => this.choose(agent, walk.timetable.stopAt(this.time), this.time);
      return button;
    });
    element("agents").replaceChildren(...buttons);
  }

  /** @param {number} agent @param {number} stop @param {number} time */
  choose(agent, stop, time) {
    Object.assign(this, { agent, stop, time });
    this.scrollToStop();
    redraw();
  }

  /** @param {number} time */
  seek(time) {
    const within = Math.min(this.ends, Math.max(this.begins, time));
    this.choose(this.agent, this.walks[this.agent]?.timetable.stopAt(within) ?? 0, within);
  }

  /** Pauses at the last or the next whole tick. @param {-1 | 1} change */
  tick(change) {
    if (!this.plan.ticks) return;
    this.lastFrame = null;
    this.seek((change > 0 ? Math.floor(this.time) : Math.ceil(this.time)) + change);
  }

  /** Pauses at a stop, and brings it into sight. @param {number} stop @param {number} agent */
  goToStop(stop, agent = this.agent) {
    const walk = this.walks[agent];
    if (!walk?.stops.length) return;
    const within = Math.min(walk.stops.length - 1, Math.max(0, stop));
    const [, vertex] = walk.stops[within];
    if (!this.view.shows(this.view.pixel(walk.point(vertex)))) this.view.centreOn(walk.point(vertex));
    this.lastFrame = null;
    this.choose(agent, within, walk.timetable.arrival(within));
  }

  /** Goes to the stop nearest to a click, if one is near. @param {Point} pixel */
  pick([x, y]) {
    let nearest = { distance: 14, stop: -1, agent: 0 };
    this.walks.forEach((walk, agent) =>
      walk.stops.forEach(([, vertex], stop) => {
        const [stopX, stopY] = this.view.pixel(walk.point(vertex));
        const distance = Math.hypot(stopX - x, stopY - y);
        if (distance < nearest.distance) nearest = { distance, stop, agent };
      }),
    );
    if (nearest.stop >= 0) this.goToStop(nearest.stop, nearest.agent);
  }

  toggle() {
    this.lastFrame = this.lastFrame === null ? performance.now() : null;
    if (this.lastFrame !== null && this.time >= this.ends) this.seek(this.begins);
    redraw();
  }

  /** At normal speed, a plan takes half a second a stop, or a quarter a tick, but from 6 seconds to 2 minutes. */
  advance() {
    if (this.lastFrame === null) return;
    const now = performance.now();
    const usual = this.plan.ticks ? this.duration / 4 : this.view.stopCount / this.walks.length / 2;
    const seconds = Math.min(120, Math.max(6, usual));
    const share = ((now - this.lastFrame) / 1000 / seconds) * Number(speedChoice.value);
    this.seek(this.time + share * this.duration);
    this.lastFrame = this.time < this.ends ? now : null;
  }

  /** Rows of the list to a pixel of its scroll bar's travel, times the height of a row. */
  get squeeze() {
    const [full, shown] = [this.stops.length * ROW_HEIGHT, stopList.clientHeight];
    return full > TALLEST_LIST ? (full - shown) / (TALLEST_LIST - shown) : 1;
  }

  scrollToStop() {
    element("rows").style.height = `${Math.min(TALLEST_LIST, this.stops.length * ROW_HEIGHT)}px`;
    const top = this.stop * ROW_HEIGHT;
    const least = (top + ROW_HEIGHT - stopList.clientHeight) / this.squeeze;
    stopList.scrollTop = Math.min(top / this.squeeze, Math.max(least, stopList.scrollTop));
  }

  /** Only the rows in sight exist. */
  showStops() {
    const scrolled = stopList.scrollTop * this.squeeze;
    const first = Math.floor(scrolled / ROW_HEIGHT);
    const inSight = this.stops.slice(first, first + 2 + stopList.clientHeight / ROW_HEIGHT);
    const rows = inSight.map(([kind, , cost, load, name, notes = "", pickup], offset) => {
      const k = first + offset;
      const row = withText("div", "");
      const named = kind === "delivery" ? `${name} (from ${pickup})` : `${kind} (${name})`;
      const place = kind === "target" ? name : name ? named : kind;
      const arrives = this.timeText(this.walks[this.agent].timetable.arrival(k));
      const cells = [`${k}`, place, figures.format(load), arrives, figures.format(cost)];
      row.append(...cells.map((text) => withText("span", text)));
      row.children[2].className = "load";
      row.children[3].className = "time";
      Object.assign(row, { id: `stop-${k}`, role: "option", title: (name || kind) + notes });
      row.ariaSelected = String(k === this.stop);
      row.className = k > this.stop ? "row ahead" : "row";
      row.style.top = `${k * ROW_HEIGHT - scrolled + stopList.scrollTop}px`;
      row.onpointerdown = () => this.goToStop(k);
      return row;
    });
    element("rows").replaceChildren(...rows);
    stopList.setAttribute("aria-activedescendant", `stop-${this.stop}`);
  }

  /** @param {number} time */
  timeText(time) {
    if (this.plan.ticks) return `tick ${time}`;
    return this.plan.timed ? timeText(time, this.plan.clockTimes) : "";
  }

  /** What holds an agent up, if anything. @param {Timetable} timetable */
  delayOf(timetable) {
    if (this.time < timetable.begins) return `, starts at ${this.timeText(timetable.begins)}`;
    const activity = timetable.activityAt(this.time);
    return activity ? `, ${activity.doing} until ${this.timeText(activity.until)}` : "";
  }

  showAgents() {
    this.walks.forEach((walk, agent) => {
      const listed = agent === this.agent;
      const { timetable } = walk;
      const load = walk.stops[listed ? this.stop : timetable.stopAt(this.time)]?.[3] ?? 0;
      const button = element("agents").children[agent];
      button.ariaPressed = String(listed);
      button.textContent =
        `Agent ${agent}: ${figures.format(timetable.costAt(this.time))}` +
        ` of ${figures.format(walk.cost)}${this.plan.ticks ? " steps" : this.plan.unit}` +
        (this.plan.carries ? `, load ${figures.format(load)}` : "") +
        this.delayOf(timetable);
    });
  }

  show() {
    const { time, duration, plan } = this;
    const chosen = this.stops[this.stop];
    const paused = this.lastFrame === null;
    this.view.draw(time, chosen && paused ? this.walks[this.agent].point(chosen[1]) : null);
    this.showStops();
    this.showAgents();
    element("play").textContent = paused ? "Play" : "Pause";
    scrub.value = String(duration > 0 ? (time - this.begins) / duration : 0);
    if (plan.ticks) {
      element("clock").textContent = tickClockText(plan, plan.ticks, time, this.ends);
      return;
    }
    element("clock").textContent = plan.timed
      ? `${this.timeText(time)} of ${this.timeText(this.ends)}`
      : `${figures.format(time)} of ${figures.format(duration)}${plan.unit}` +
        (plan.speed > 0 ? ` (${(time / plan.speed).toFixed(1)} s)` : "");
  }
}

/** @type {PlanData} */
const NO_PLANS = {
  ...{ box: [0, 0, 1, 1], carries: false, speed: 0, unit: "", headline: "No groups", details: "" },
  ...{ facilities: [], unrouted: [], unserved: [], skipped: [], routes: [] },
  ...{ timed: false, clockTimes: false },
};
let player = new Player(page.plans[0] ?? NO_PLANS);
let framePending = false;

function redraw() {
  if (framePending) return;
  framePending = true;
  requestAnimationFrame(() => {
    player.advance();
    framePending = false;
    player.show();
    if (player.lastFrame !== null) redraw();
  });
}

/** @param {number} steps */
function changeSpeed(steps) {
  const index = speedChoice.selectedIndex + steps;
  speedChoice.selectedIndex = Math.min(speedChoice.length - 1, Math.max(0, index));
}

/** @type {(target: ?EventTarget) => Record<string, () => void>} */
function keysFor(target) {
  const { view, stop } = player;
  const [pan, zoom] = [80, 1.5];
  const everywhere = {
    ",": () => player.goToStop(stop - 1),
    ".": () => player.goToStop(stop + 1),
    "<": () => player.tick(-1),
    ">": () => player.tick(1),
    "[": () => changeSpeed(-1),
    "]": () => changeSpeed(1),
    "+": () => view.zoom(zoom),
    "=": () => view.zoom(zoom),
    "-": () => view.zoom(1 / zoom),
    0: () => view.fit(),
    Home: () => player.choose(player.agent, 0, player.begins),
    End: () => player.seek(player.ends),
  };
  // Other controls keep the keys that are their own.
  if (target instanceof HTMLSelectElement) return {};
  const presses = target instanceof Element && target.matches("button, summary");
  const keys = presses ? everywhere : { ...everywhere, " ": () => player.toggle() };
  if (target === scrub) return keys;
  if (target === stopList) {
    return { ...keys, ArrowUp: everywhere[","], ArrowDown: everywhere["."] };
  }
  return {
    ...keys,
    ArrowLeft: () => view.pan(pan, 0),
    ArrowRight: () => view.pan(-pan, 0),
    ArrowUp: () => view.pan(0, pan),
    ArrowDown: () => view.pan(0, -pan),
  };
}

/** @type {(event: MouseEvent) => Point} */
function pixelOf(event) {
  const { left, top } = stage.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** A press that hardly moves is a click on a stop. @param {PointerEvent} press */
function drag(press) {
  let last = press;
  stage.setPointerCapture(press.pointerId);
  stage.onpointermove = (move) => {
    if (move.pointerId !== press.pointerId) return;
    player.view.pan(move.clientX - last.clientX, move.clientY - last.clientY);
    last = move;
    redraw();
  };
  stage.onlostpointercapture = () => {
    stage.onpointermove = null;
    const moved = Math.hypot(last.clientX - press.clientX, last.clientY - press.clientY);
    if (moved < 4) player.pick(pixelOf(press));
  };
}

stage.onpointerdown = drag;
stage.onwheel = (event) => {
  event.preventDefault();
  player.view.zoom(Math.exp(-event.deltaY / 400), pixelOf(event));
  redraw();
};
document.onkeydown = (event) => {
  const shortcut = event.metaKey || event.ctrlKey !== event.altKey; // AltGr types [ and ].
  const action = shortcut ? undefined : keysFor(event.target)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
  redraw();
};
for (const [id, key] of [["play", " "], ["zoom-in", "+"], ["zoom-out", "-"], ["fit", "0"]]) {
  element(id).onclick = () => {
    keysFor(stage)[key]();
    redraw();
  };
}
scrub.oninput = () => player.seek(player.begins + Number(scrub.value) * player.duration);
stopList.onscroll = redraw;

element("groups").hidden = page.plans.length < 2;
for (const plan of page.plans) groupChoice.add(new Option(plan.headline));
groupChoice.onchange = () => {
  player = new Player(page.plans[groupChoice.selectedIndex]);
  player.seek(player.begins);
};
new ResizeObserver(() => {
  player.view.fit();
  player.scrollToStop();
  player.show();
}).observe(stage);
