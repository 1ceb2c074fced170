// A table without headings may have the published figures beside the reader's. Their values tell which is which.

import { readQuantity } from "../quantity.js";

/** @import { Catalog } from "../../core/types.js" */
/** @import { Named } from "./named.js" */

/** One row could agree with a published figure by chance. */
const FEWEST_ROWS = 2;
/** A published figure may have been rounded to two digits. */
const TOLERANCE = 0.01;

/**
 * Of two columns, leaves out the one that holds a published figure in every row. If both or neither do, the doubt stays.
 * @param {Named[]} statements
 * @param {Catalog} catalog
 * @returns {Named[]}
 */
export function withoutPublishedColumn(statements, { rows }) {
  const doubtful = new Set(statements.filter(({ metric, rivals }) => metric && rivals?.length === 2));
  const isPublished = (/** @type {number} */ column) =>
    [...doubtful].every(({ metric, rivals = [], mark }) => {
      const quantity = metric && readQuantity(rivals[column], metric, mark);
      if (!quantity || !("value" in quantity)) return false;
      return rows.some(
        (row) => row.metric === metric.id && Math.abs(row.value - quantity.value) <= row.value * TOLERANCE,
      );
    });
  const own = [0, 1].filter((column) => !isPublished(column));
  if (doubtful.size < FEWEST_ROWS || own.length !== 1) return statements;
  return statements.map((each) =>
    doubtful.has(each) ? { ...each, text: each.rivals?.[own[0]] ?? "", problem: undefined } : each,
  );
}
