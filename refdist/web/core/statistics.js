// Pooled figures, means and medians.

/** @import { Figure, Percentile, Statistic } from "./types.js" */

/**
 * Each item is one amount over another: cached over prompt tokens, or seconds over 1.
 * @typedef {object} Sample
 * @property {Float64Array} amounts
 * @property {Float64Array} wholes
 * @property {string} of What an item is.
 */

const RANKS = [10, 25, 50, 75, 90];

/** @param {Float64Array} values */
function sum(values) {
  let total = 0;
  for (let at = 0; at < values.length; at += 1) total += values[at];
  return total;
}

/**
 * Interpolates linearly, as NumPy does by default.
 * @param {ArrayLike<number>} sorted
 * @param {number} rank
 */
export function percentile(sorted, rank) {
  const position = ((sorted.length - 1) * rank) / 100;
  const below = sorted[Math.floor(position)];
  return below + (sorted[Math.ceil(position)] - below) * (position % 1);
}

/**
 * @param {Sample} sample
 * @param {Statistic} statistic
 * @returns {Figure | undefined}
 */
export function summarise({ amounts, wholes, of }, statistic) {
  if (statistic === "pooled") {
    const whole = sum(wholes);
    return whole > 0
      ? { value: sum(amounts) / whole, statistic, basis: { count: amounts.length, of } }
      : undefined;
  }
  if (amounts.length === 0) return undefined;
  const sorted = new Float64Array(amounts.length);
  for (let at = 0; at < sorted.length; at += 1) sorted[at] = amounts[at] / wholes[at];
  sorted.sort();
  return {
    value: statistic === "mean" ? sum(sorted) / sorted.length : percentile(sorted, 50),
    statistic,
    basis: { count: sorted.length, of },
    percentiles: RANKS.map((rank) => /** @type {Percentile} */ ([rank, percentile(sorted, rank)])),
  };
}
