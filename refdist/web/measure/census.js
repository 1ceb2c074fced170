// Counts the calls with a placeholder output, those with no price, and the sums. Most measures ask, so it is cached.

/** @import { Call } from "../core/records.js" */

/** @type {WeakMap<Call[], {placeholders: number, unpriced: number, sums: number}>} */
const taken = new WeakMap();

/** @param {Call[]} calls */
export function censusOf(calls) {
  const known = taken.get(calls);
  if (known) return known;
  const census = { placeholders: 0, unpriced: 0, sums: 0 };
  for (const { final, cost, count } of calls) {
    if (!final) census.placeholders += 1;
    if (!cost) census.unpriced += 1;
    if (count !== 1) census.sums += 1;
  }
  taken.set(calls, census);
  return census;
}
