// Pooled figures, means and medians.

/** @import { Figure, Percentile } from "./types.js" */

/**
 * Each item is one amount over another: cached over prompt tokens, or seconds over 1.
 * @typedef {object} Sample
 * @property {Float64Array} amounts
 * @property {Float64Array} wholes
 * @property {string} of What an item is.
 */

/** Every fifth, and P99. */
const RANKS = [...Array.from({ length: 19 }, (_, step) => 5 * (step + 1)), 99];
/** The built-in sort takes over for this few values, and where pivots keep being poor. */
const FEW = 32;
const DEEPEST = 40;

/** @param {ArrayLike<number>} values */
export function sum(values) {
  let total = 0;
  for (let at = 0; at < values.length; at += 1) total += values[at];
  return total;
}

/**
 * Interpolates linearly, as NumPy does by default.
 * @param {ArrayLike<number>} sorted
 * @param {number} rank
 */
function percentile(sorted, rank) {
  const position = ((sorted.length - 1) * rank) / 100;
  const below = sorted[Math.floor(position)];
  return below + (sorted[Math.ceil(position)] - below) * (position % 1);
}

/**
 * @param {Sample} sample
 * @returns {Figure | undefined}
 */
export function pooledOf({ amounts, wholes, of }) {
  const whole = sum(wholes);
  return whole > 0
    ? { value: sum(amounts) / whole, statistic: "pooled", basis: { count: amounts.length, of } }
    : undefined;
}

/**
 * Moves the values below the pivot to the front. It swaps every value, because a branch that the
 * processor cannot predict takes several times as long.
 * @param {Float64Array} values
 * @param {number} first
 * @param {number} last
 * @param {number} pivot
 * @param {boolean} withEquals
 * @returns {number} Where the others start.
 */
function moveForward(values, first, last, pivot, withEquals) {
  let others = first;
  for (let at = first; at <= last; at += 1) {
    const value = values[at];
    values[at] = values[others];
    values[others] = value;
    others += withEquals ? Number(value <= pivot) : Number(value < pivot);
  }
  return others;
}

/**
 * Quicksort, but only of the parts that hold one of the indexes.
 * @param {Float64Array} values
 * @param {number[]} indexes Each gets the value that it would have if all were sorted.
 */
function sortAround(values, indexes, first = 0, last = values.length - 1, depth = 0) {
  const wanted = indexes.filter((index) => index >= first && index <= last);
  if (wanted.length === 0) return;
  if (last - first < FEW || depth > DEEPEST) return void values.subarray(first, last + 1).sort();
  const pivot = values[(first + last) >> 1];
  const below = moveForward(values, first, last, pivot, false);
  // Where the pivot is the least value, its equals are set aside, or nothing would shrink.
  const rest = below > first ? below : moveForward(values, first, last, pivot, true);
  sortAround(values, wanted, first, below - 1, depth + 1);
  sortAround(values, wanted, rest, last, depth + 1);
}

/**
 * @param {Sample} sample It is used up.
 * @returns {{mean: Figure, median: Figure} | undefined}
 */
export function spreadOf({ amounts: values, wholes, of }) {
  if (values.length === 0) return undefined;
  for (let at = 0; at < values.length; at += 1) values[at] /= wholes[at];
  const mean = sum(values) / values.length;
  const positions = RANKS.map((rank) => ((values.length - 1) * rank) / 100);
  sortAround(values, [...positions.map(Math.floor), ...positions.map(Math.ceil)]);
  const basis = { count: values.length, of };
  const percentiles = RANKS.map((rank) => /** @type {Percentile} */ ([rank, percentile(values, rank)]));
  return {
    mean: { value: mean, statistic: "mean", basis, percentiles },
    median: { value: percentile(values, 50), statistic: "median", basis, percentiles },
  };
}
