// Dragging, the wheel, pinching and tapping on an element, which drive a camera.

/** @import {Camera, Point} from "./camera.js" */

/**
 * @typedef {object} Stroke A drag that the caller has taken over. Pixels are the element's.
 * @property {(pixel: Point, event: PointerEvent) => void} move
 * @property {() => void} [end] The pointer was lifted.
 * @property {() => void} [cancel] In place of `end`: it became a pinch, or the browser took it.
 *
 * @typedef {object} GestureHooks
 * @property {(pixel: Point, event: PointerEvent) => void} [onTap] A press that hardly moved.
 * @property {(pixel: ?Point) => void} [onHover] A pointer that is not pressed; null as it leaves.
 * @property {(pixel: Point, event: PointerEvent) => Stroke | null | undefined} [takeDrag] Asked as
 *   the first finger or the main button goes down. If it gives a stroke, that press neither pans
 *   nor taps. Two fingers and the middle button always move the camera.
 */

const TAP_SLACK = { mouse: 4, finger: 10 }; // Pixels.
const MIDDLE_BUTTON = 1;
const WHEEL_UNITS = [1, 24, 400]; // Pixels to a pixel, a line and a page: see `deltaMode`.

/** @type {(a: Point, b: Point) => number} */
const pixelsBetween = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The middle of the first two pointers, and how far apart they are. @param {Point[]} pixels */
function gripOf([a, b = a]) {
  const middle = /** @type {Point} */ ([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
  return { middle, spread: pixelsBetween(a, b) };
}

/**
 * @param {HTMLElement} element @param {Camera} camera @param {GestureHooks} [hooks]
 * @returns {() => void} Stops listening.
 */
export function attachGestures(element, camera, { onTap, onHover, takeDrag } = {}) {
  /** Where each pressed pointer was last followed. @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {?Stroke} */
  let stroke = null;
  let mayBeTap = false;

  /** @type {(event: MouseEvent) => Point} */
  const pixelOf = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left - element.clientLeft, event.clientY - top - element.clientTop];
  };

  /** @param {PointerEvent} event */
  const press = (event) => {
    if (event.button > MIDDLE_BUTTON) return;
    // Else the middle button starts the browser's own scrolling.
    if (event.button === MIDDLE_BUTTON) event.preventDefault();
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    stroke?.cancel?.();
    const isAlone = pressed.size === 1 && event.button !== MIDDLE_BUTTON;
    stroke = (isAlone && takeDrag?.(pixelOf(event), event)) || null;
    mayBeTap = isAlone && !stroke;
  };

  /** @param {PointerEvent} event */
  const move = (event) => {
    const [last, pixel] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!last) {
      if (pressed.size === 0) onHover?.(pixel);
      return;
    }
    const slack = event.pointerType === "mouse" ? TAP_SLACK.mouse : TAP_SLACK.finger;
    if (mayBeTap && pixelsBetween(last, pixel) < slack) return;
    mayBeTap = false;
    const before = gripOf([...pressed.values()]);
    pressed.set(event.pointerId, pixel);
    if (stroke) {
      stroke.move(pixel, event);
      return;
    }
    const { middle, spread } = gripOf([...pressed.values()]);
    camera.pan(middle[0] - before.middle[0], middle[1] - before.middle[1]);
    if (spread > 0 && before.spread > 0) camera.zoom(spread / before.spread, middle);
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    const pixel = pressed.get(event.pointerId);
    if (!pixel) return;
    pressed.delete(event.pointerId);
    const [ended, wasTap] = [stroke, mayBeTap];
    stroke = null;
    mayBeTap = false;
    if (event.type !== "pointerup") ended?.cancel?.();
    else if (wasTap) onTap?.(pixel, event);
    else ended?.end?.();
  };

  /** @param {WheelEvent} event */
  const turnWheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode];
    // A pinch on a touchpad comes as small turns of the wheel, with Ctrl held.
    const isPinch = event.ctrlKey && Math.abs(pixels) < 50;
    camera.zoom(Math.exp(-pixels / (isPinch ? 100 : 400)), pixelOf(event));
  };

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  element.style.touchAction = "none";
  element.addEventListener("pointerdown", press, options);
  element.addEventListener("pointermove", move, options);
  element.addEventListener("pointerup", release, options);
  element.addEventListener("pointercancel", release, options);
  element.addEventListener("lostpointercapture", release, options);
  element.addEventListener("pointerleave", () => onHover?.(null), options);
  element.addEventListener("wheel", turnWheel, options);
  return () => listening.abort();
}
