// What part of a flat scene is in sight. x runs right and y down, in the scene and on the screen.

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {[left: number, top: number, width: number, height: number]} Box
 */

/** A point of the scene is at the pixel `offset + scale * point`. */
export class Camera {
  /**
   * @param {object} [options]
   * @param {number} [options.margin] The pixels that `fit` leaves on each side.
   * @param {number} [options.closest] The scale at which zooming in ends.
   * @param {() => void} [options.onChange] Called after each change of the view.
   */
  constructor({ margin = 24, closest = 200, onChange = () => {} } = {}) {
    this.margin = margin;
    this.closest = closest;
    this.onChange = onChange;
    this.width = 1;
    this.height = 1;
    /** Pixels to a unit of the scene. */
    this.scale = 1;
    /** @type {Point} */
    this.offset = [0, 0];
    /** The whole scene. @type {Box} */
    this.box = [0, 0, 1, 1];
    /** True from `fit` until the view is moved. */
    this.isFitted = true;
  }

  /** A fitted view stays fitted, and any other keeps its centre and its scale.
   * @param {number} width @param {number} height */
  resize(width, height) {
    if (width === this.width && height === this.height) return;
    const [across, down] = [(width - this.width) / 2, (height - this.height) / 2];
    this.width = width;
    this.height = height;
    if (this.isFitted) this.fit();
    else this.pan(across, down);
  }

  /** Shows the whole scene. @param {Box} [box] The scene, if it has changed. */
  fit(box = this.box) {
    this.box = box;
    this.#frame(box);
    this.isFitted = true;
    this.onChange();
  }

  /** Shows a part of the scene as large as it can be. @param {Box} box */
  closeIn(box) {
    this.#frame(box);
    this.#moved();
  }

  /** @param {Point} point */
  centreOn(point) {
    this.#centre(point);
    this.#moved();
  }

  /** Moves the scene by so many pixels. @param {number} across @param {number} down */
  pan(across, down) {
    this.offset = [this.offset[0] + across, this.offset[1] + down];
    this.#moved();
  }

  /** @param {number} factor @param {Point} [pixel] It stays where it is. Default: the centre. */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const fitted = this.#scaleFor(this.box);
    // A resize may have left the scale beyond a limit, and zooming must not jump back from there.
    const least = Math.min(this.scale, fitted / 2);
    const most = Math.max(this.scale, this.closest, 4 * fitted);
    const change = Math.min(most, Math.max(least, this.scale * factor)) / this.scale;
    this.scale *= change;
    this.pan((x - this.offset[0]) * (1 - change), (y - this.offset[1]) * (1 - change));
  }

  /** @param {Point} point @returns {Point} */
  toScreen([x, y]) {
    return [this.offset[0] + x * this.scale, this.offset[1] + y * this.scale];
  }

  /** @param {Point} pixel @returns {Point} */
  toScene([x, y]) {
    return [(x - this.offset[0]) / this.scale, (y - this.offset[1]) / this.scale];
  }

  /** @param {Point} pixel @param {number} [beyond] How far outside the screen still counts. */
  shows([x, y], beyond = 0) {
    return x >= -beyond && y >= -beyond && x <= this.width + beyond && y <= this.height + beyond;
  }

  /** The part of the scene that is in sight. @returns {Box} */
  get inSight() {
    return [...this.toScene([0, 0]), this.width / this.scale, this.height / this.scale];
  }

  /** @param {Box} box */
  #scaleFor([, , width, height]) {
    const room = (/** @type {number} */ side) => Math.max(1, side - 2 * this.margin);
    const scale = Math.min(room(this.width) / width, room(this.height) / height);
    return Number.isFinite(scale) ? scale : this.closest;
  }

  /** @param {Box} box */
  #frame(box) {
    const [left, top, width, height] = box;
    this.scale = this.#scaleFor(box);
    this.#centre([left + width / 2, top + height / 2]);
  }

  /** @param {Point} point */
  #centre([x, y]) {
    this.offset = [this.width / 2 - x * this.scale, this.height / 2 - y * this.scale];
  }

  #moved() {
    this.isFitted = false;
    this.onChange();
  }
}
