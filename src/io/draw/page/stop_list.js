// The listed agent's stops. Only the rows in sight exist.

import { create, element } from "./dom.js";
import { amount, exactAmount } from "./figures.js";
import { revealStop } from "./picking.js";
import { momentText, stopName } from "./words.js";

/** @import {View} from "./view.js" */
/** @import {Walk} from "./walk.js" */

const TALLEST_LIST = 8e6; // Browsers cut off taller elements.

export class StopList {
  #view;
  #list = element("stops");
  #holder = element("rows");
  /** A row lasts while it is in sight, or a press on it would be lost.
   * @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {?Walk} */
  #walk = null;
  #followed = "";

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    this.#holder.replaceChildren();
  }

  show() {
    const { walk, stop } = this.#view.player;
    if (walk !== this.#walk) {
      this.#walk = walk;
      this.#rows.clear();
      this.#holder.replaceChildren();
    }
    const rowHeight = Number.parseFloat(getComputedStyle(this.#list).getPropertyValue("--row"));
    const count = walk?.stops.length ?? 0;
    const [full, shown] = [count * rowHeight, this.#list.clientHeight];
    this.#holder.style.height = `${Math.min(TALLEST_LIST, full)}px`;
    // Pixels of the rows to one of the scroll bar's travel.
    const squeeze = full > TALLEST_LIST ? (full - shown) / (TALLEST_LIST - shown) : 1;
    this.#follow(stop * rowHeight, rowHeight, squeeze);
    if (!walk) return;

    const { scrollTop } = this.#list;
    const first = Math.max(0, Math.floor((scrollTop * squeeze) / rowHeight));
    this.#keepRows(walk, first, Math.min(count, first + 2 + Math.floor(shown / rowHeight)));
    for (const [k, row] of this.#rows) {
      row.style.top = `${k * rowHeight - scrollTop * (squeeze - 1)}px`;
      row.setAttribute("aria-selected", String(k === stop));
      row.classList.toggle("ahead", k > stop);
    }
    this.#list.setAttribute("aria-activedescendant", `stop-${stop}`);
  }

  /** Scrolls to the chosen stop, but only as that changes, so that the reader can scroll away.
   * @param {number} top @param {number} rowHeight @param {number} squeeze */
  #follow(top, rowHeight, squeeze) {
    const { clientHeight, scrollTop } = this.#list;
    const chosen = String([this.#walk?.agent, top, clientHeight > 0]);
    if (chosen === this.#followed) return;
    this.#followed = chosen;
    const least = (top + rowHeight - clientHeight) / squeeze;
    this.#list.scrollTop = Math.min(top / squeeze, Math.max(least, scrollTop));
  }

  /** @param {Walk} walk @param {number} first @param {number} end */
  #keepRows(walk, first, end) {
    for (const [k, row] of this.#rows) {
      if (k >= first && k < end) continue;
      row.remove();
      this.#rows.delete(k);
    }
    for (let k = end - 1; k >= first; k--) {
      if (this.#rows.has(k)) continue;
      const row = this.#rowOf(walk, k);
      this.#holder.insertBefore(row, this.#rows.get(k + 1) ?? null);
      this.#rows.set(k, row);
    }
  }

  /** @param {Walk} walk @param {number} k */
  #rowOf(walk, k) {
    const { plan } = this.#view.player;
    const [, , cost, load, , extras] = walk.stops[k];
    const name = stopName(walk.stops[k]);
    const row = create("div", "", "row");
    row.append(
      create("span", `${k}`, "number"),
      create("span", name, "name"),
      create("span", exactAmount(load), "load"),
      create("span", momentText(plan, walk.timetable.arrival(k)), "time"),
      create("span", amount(cost) + plan.unit, "cost"),
    );
    row.id = `stop-${k}`;
    row.title = name + (extras?.notes ?? "");
    row.setAttribute("role", "option");
    row.onclick = () => revealStop(this.#view, k);
    return row;
  }
}
