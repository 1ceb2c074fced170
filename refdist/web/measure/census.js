// Counts the calls with a placeholder output, those with no list price, those with a bill, and the sums.

import { filtered, pieces } from "./columns.js";

/** @import { Call } from "../core/records.js" */

/** @type {Record<string, (call: Call) => boolean>} */
const IS = {
  placeholder: ({ final }) => !final,
  unpriced: ({ cost }) => !cost,
  billed: ({ bill }) => Boolean(bill),
  sum: ({ count }) => count !== 1,
};

/** @param {Call[]} calls */
export function censusOf(calls) {
  const count = (/** @type {(call: Call) => boolean} */ test) =>
    pieces(calls).reduce((sum, piece) => sum + filtered(piece, test).length, 0);
  return {
    placeholders: count(IS.placeholder),
    unpriced: count(IS.unpriced),
    billed: count(IS.billed),
    sums: count(IS.sum),
  };
}
