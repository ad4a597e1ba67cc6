// Numbers as the report words them: see io/report/figures.cpp.

/** With no zeros at the end. @param {number} value @param {number} places */
export function decimal(value, places) {
  // C++ rounds an exact half to the even digit, and `toFixed` away from zero.
  const isHalf = Math.abs(value * 2 ** (places + 1)) % 2 === 1;
  const scale = 10 ** places;
  const even = isHalf ? (2 * Math.round((value * scale) / 2)) / scale : value;
  return String(Number(even.toFixed(places)));
}

/** A cost. @param {number} value */
export const amount = (value) =>
  Math.abs(value) < 1 ? String(Number(value.toPrecision(3))) : decimal(value, 2);

/** A load or a coordinate. @param {number} value */
export const exactAmount = (value) => decimal(value, 6);

/** @param {number} seconds */
export function durationText(seconds) {
  const whole = Math.round(seconds);
  if (whole < 60) return `${decimal(seconds, 1)} s`;
  const minutes = Math.floor(whole / 60);
  if (minutes < 60) return `${minutes} min ${whole % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {number} seconds @param {boolean} onClock */
export function timeText(seconds, onClock) {
  if (!onClock) return `${Math.round(seconds * 10) / 10} s`;
  return new Date((Math.round(seconds) % 86400) * 1000).toISOString().slice(11, 19);
}

/** Such as "3, 7–9". @param {number[]} numbers In rising order. */
export function rangesText(numbers) {
  const parts = numbers.map((number, k) => {
    if (numbers[k - 1] !== number - 1) return k === 0 ? `${number}` : `, ${number}`;
    return numbers[k + 1] === number + 1 ? "" : `–${number}`;
  });
  return parts.join("");
}
