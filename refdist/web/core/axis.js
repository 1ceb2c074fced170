// Where a value lies along a plot, as refdist/render/axis.py places the published marks.

/** @typedef {{low: number, high: number, logarithmic: boolean, start: number}} Axis */

/**
 * In percent. It may lie outside 0 to 100.
 * @param {Axis} axis
 * @param {number} value
 */
export function position({ low, high, logarithmic, start }, value) {
  if (!logarithmic) return ((value - low) / (high - low)) * 100;
  if (value === 0 && start) return 0;
  const along = Math.log(value / low) / Math.log(high / low);
  // What lies below the axis must not pass for zero.
  return along < 0 ? Number.NEGATIVE_INFINITY : start + along * (100 - start);
}
