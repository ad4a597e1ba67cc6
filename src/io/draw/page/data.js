// What the C++ side writes into the page. Points are in the units of a scene: see scene.hpp.

import { element } from "./dom.js";

/** @import {Box, Point} from "./camera.js" */
/** @import {TickClock, TickData} from "./ticks.js" */
/** @import {TimetableData} from "./timetable.js" */

/**
 * @typedef {object} StopExtras
 * @property {string} notes What rules there are to tell; each begins with ", ".
 * @property {string} [position] Only where there is no map.
 * @property {Point} [aim] The cell that it serves from beside, such as a bin.
 * @property {number} [pickup] Of a delivery: the stop where its load came on board.
 *
 * @typedef {[kind: string, vertex: number, cost: number, load: number, name: string,
 *   extras?: StopExtras]} StopData
 *
 * @typedef {object} RouteData
 * @property {number} cost
 * @property {number[]} line As x, y, x, y...
 * @property {[vertex: number, cost: number][]} jumps
 * @property {StopData[]} stops
 * @property {TimetableData} [timetable]
 * @property {TickData} [ticks]
 *
 * @typedef {object} Axes A point is at `origin + step * point` in the job's coordinates.
 * @property {Point} origin
 * @property {Point} step
 * @property {boolean} swapped The job gives the second first, as a latitude.
 * @property {boolean} inMetres
 * @property {number} length Of one unit of the scene.
 * @property {string} lengthUnit
 *
 * @typedef {[target: number, label: string, hint: string]} LeftOutData
 *
 * @typedef {object} PlanData
 * @property {Box} box
 * @property {boolean} carries
 * @property {number} speed 0 if the job has none.
 * @property {boolean} timed
 * @property {boolean} clockTimes
 * @property {string} unit What follows a cost.
 * @property {string} headline
 * @property {string} details
 * @property {string} verdict Empty unless there is no plan.
 * @property {string[]} warnings
 * @property {Axes} [axes] A bare matrix has none.
 * @property {[x: number, y: number, kind: string, name: string][]} facilities
 * @property {[x: number, y: number, kind: string, target: number, name: string][]} unrouted
 * @property {[x: number, y: number, angle: number][]} headings
 * @property {LeftOutData[]} unserved
 * @property {LeftOutData[]} skipped
 * @property {TickClock} [ticks]
 * @property {RouteData[]} routes
 *
 * @typedef {object} MapData
 * @property {number} width
 * @property {number} height
 * @property {string[]} rows Runs of cells: a shade's letter from A, and a length if above 1. An
 *   empty row repeats the one above.
 * @property {[colour: string, label: string][]} shades Only those in the legend have a label.
 * @property {string} chevron
 * @property {string} arrowColour
 * @property {{degrees: number, outlines: string[]}[]} arrows
 * @property {string} linkColour
 * @property {[fromX: number, fromY: number, toX: number, toY: number, both: boolean][]} links
 * @property {[name: string, ...cells: number[]][]} bins Cells are numbered row by row.
 *
 * @typedef {{palette: string[], map: ?MapData, plans: PlanData[]}} PageData
 */

/** @type {PageData} */
export const page = JSON.parse(element("data").textContent ?? "");

/** Stands in where a job with groups has no targets. @type {PlanData} */
export const NO_GROUPS = {
  box: [0, 0, page.map?.width ?? 1, page.map?.height ?? 1],
  carries: false,
  speed: 0,
  timed: false,
  clockTimes: false,
  unit: "",
  headline: "No groups",
  details: "",
  verdict: "There are no targets, so there are no groups to plan.",
  warnings: [],
  facilities: [],
  unrouted: [],
  headings: [],
  unserved: [],
  skipped: [],
  routes: [],
};
