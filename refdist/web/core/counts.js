// Token counts as tools print them, with what their rounding leaves open.

import { formatNumber } from "./format.js";
import { isGrouped } from "./numeral.js";

/** @typedef {{value: number, slack: number}} Count The true count is within `slack` of `value`. */

/** Captures "3,418,112", "920" or "7.4m", for use inside a larger pattern. */
export const COUNT = String.raw`(\d(?:[\d,.'’]{0,22}\d)?[kKmMbB]?)`;

/** @type {Count} */
export const NONE = { value: 0, slack: 0 };

/** "7.4m" from a tool, or "1.94E+07" from a spreadsheet. "1,234k" has two readings and fits neither. */
const ROUNDED = /^(\d{1,6})(?:[.,](\d{1,2}|\d{1,15}(?=e)))?(?:([kmb])|e\+?(\d{1,2}))$/i;

/** @type {Record<string, number>} */
const POWERS = { k: 3, m: 6, b: 9 };

/**
 * @param {unknown} value From JSON.
 * @returns {Count | undefined}
 */
export const exactCount = (value) =>
  typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? { value, slack: 0 } : undefined;

/**
 * A count is whole, so without a suffix any separator marks thousands, whatever the locale.
 * @param {string | undefined} text
 * @param {number} [decimals] How many the tool rounds to, if it drops trailing zeros: "33k" for "33.0k".
 * @returns {Count | undefined}
 */
export function printedCount(text, decimals = 0) {
  if (!text || text.length > 25) return undefined;
  if (/^\d+(?:\.0{1,2})?$/.test(text)) return exactCount(Number(text));
  if (isGrouped(text)) return exactCount(Number(text.replace(/\D/g, "")));
  const [, whole, fraction = "", suffix, exponent] = ROUNDED.exec(text) ?? [];
  if (!whole) return undefined;
  const power = suffix ? POWERS[suffix.toLowerCase()] : Number(exponent);
  const step = 10 ** (power - Math.max(fraction.length, decimals));
  const count = exactCount(Number(`${whole}.${fraction}e${power}`));
  return count && { ...count, slack: step > 1 ? step / 2 : 0 };
}

/**
 * @param {(Count | undefined)[]} counts
 * @returns {Count} Of those that are there.
 */
export function sumCounts(counts) {
  const sum = { ...NONE };
  for (const count of counts) {
    sum.value += count?.value ?? 0;
    sum.slack += count?.slack ?? 0;
  }
  return sum;
}

/**
 * @param {Count} part
 * @param {Count} whole
 * @param {boolean} isSum Whether `whole` was added up from the part, so that they round together.
 * @returns {{value: number, range?: [number, number]}}
 */
export function shareOf(part, whole, isSum) {
  const value = Math.min(part.value / whole.value, 1);
  if (part.slack === 0 && whole.slack === 0) return { value };
  const swing = isSum ? whole.slack - 2 * part.slack : whole.slack;
  const low = Math.max(part.value - part.slack, 0) / (whole.value + swing);
  const high = (part.value + part.slack) / Math.max(whole.value - swing, 1);
  return { value, range: [Math.min(low || 0, value), Math.min(Math.max(high, value), 1)] };
}

/**
 * @param {Count} top
 * @param {Count} bottom Above zero, and rounded apart from `top`.
 * @returns {{value: number, range?: [number, number]}}
 */
export function quotientOf(top, bottom) {
  const value = top.value / bottom.value;
  if (top.slack === 0 && bottom.slack === 0) return { value };
  const low = Math.max(top.value - top.slack, 0) / (bottom.value + bottom.slack);
  return { value, range: [low, (top.value + top.slack) / Math.max(bottom.value - bottom.slack, 1)] };
}

/** @param {string | undefined} text Such as "$1,204.50". */
export const printedDollars = (text = "") =>
  /^\$\d[\d,]{0,12}\.\d{2,6}$/.test(text) ? Number(text.replace(/[$,]/g, "")) : undefined;

/** @param {Count} count */
export const showCount = (count) => formatNumber(count.value);
