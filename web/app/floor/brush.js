// One stroke of a tool that paints, which is one step to undo.

/** @import {Bytes} from "../engine/messages.js" */
/** @import {Cell, Floor} from "./floor.js" */

import { changeJob } from "../project/history.js";
import { state } from "../store.js";
import * as edits from "./edits.js";
import { contains, indexOf, isAt } from "./floor.js";

/** @typedef {"wall" | "slow" | "arrow" | "erase"} Painting */

const LETTERS = { wall: "#", slow: "5", erase: "." };

export class Brush {
  /** @type {Cell[]} */
  #cells = [];
  #hasPainted = false;

  /** @param {Painting} tool @param {Floor} floor @param {?Bytes} letters Null if only places can
   *   be erased. @param {Cell} cell */
  constructor(tool, floor, letters, cell) {
    this.tool = tool;
    this.floor = floor;
    this.letters = letters;
    this.at = cell;
    this.#paint(cell, tool === "arrow" ? letters && edits.nextArrow(letters, floor, cell) : null);
  }

  /** @param {Cell} to */
  moveTo(to) {
    for (const cell of edits.cellsOnTheWay(this.at, to)) {
      const arrow = this.tool === "arrow" ? edits.arrowBetween(this.at, cell) : null;
      if (arrow) this.#paint(this.at, arrow);
      this.#paint(cell, arrow);
      this.at = cell;
    }
  }

  /** @param {number} reach Of the eraser, in cells. */
  lift(reach) {
    if (!state.project) return;
    let { job } = state.project;
    const clears = this.tool === "erase" || this.tool === "wall";
    // A start or an end that the map's file gives would come back, unless the file is left behind.
    const own = [this.floor.places?.start, this.floor.places?.end];
    const hitsOwn = this.#cells.some((cell) => own.some((place) => isAt(this.floor, place, cell)));
    if (this.letters && (this.#hasPainted || (clears && hitsOwn))) {
      job = edits.withLetters(job, this.floor, this.letters);
    }
    if (clears)
      job = edits.withoutPlaces(job, this.floor, this.#cells, this.tool === "erase" ? reach : 0);
    if (job !== state.project.job) changeJob(job);
  }

  /** @param {Cell} cell @param {?string} arrow */
  #paint(cell, arrow) {
    if (!contains(this.floor, cell)) return;
    this.#cells.push(cell);
    const letter = (this.tool === "arrow" ? arrow : LETTERS[this.tool])?.charCodeAt(0);
    const index = indexOf(this.floor, cell);
    if (!this.letters || !letter || this.letters[index] === letter) return;
    this.letters[index] = letter;
    this.#hasPainted = true;
  }
}
