/**
 * The last index below `count` whose value is at most `limit`, or 0. The values must not fall.
 * @param {number} count @param {(index: number) => number} valueAt @param {number} limit
 */
export function lastUpTo(count, valueAt, limit) {
  let low = 0;
  for (let high = count; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= limit) low = middle;
    else high = middle;
  }
  return low;
}
