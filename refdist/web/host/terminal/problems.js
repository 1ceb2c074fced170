// Says what was not read, and what was asked for in vain.

/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter } from "../../core/records.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Comparison } from "../../compare/comparison.js" */
import { inSuccession } from "../../compare/precedence.js";
import { sentences } from "../../core/notice.js";

const NO_EARLIER =
  "No earlier period is shown. That takes a month or a range of logs or of a report with dates, or two saved comparisons whose periods do not overlap.";

/**
 * @param {Reading} reading
 * @param {Catalog} catalog
 */
export function problemsOf({ problems = [], unknown = [] }, { metrics }) {
  const names = unknown.map(({ name, text, nearest }) => {
    const title = metrics.find(({ id }) => id === nearest)?.title;
    const hint = title ? ` The nearest is “${title}”.` : "";
    return `No metric is called “${name}”, so ${text} is not compared (no-reference).${hint}`;
  });
  return [...sentences(problems, "terminal"), ...names];
}

/**
 * @param {{reading: Reading}[]} inputs
 * @param {Filter} filter
 */
export const unaskedPrevious = (inputs, { previous }) =>
  !previous && inSuccession(inputs.map(({ reading }) => reading))
    ? ["The two saved comparisons are of different periods. --previous sets them side by side."]
    : [];

/** @param {Comparison} comparison */
export function unmetChoices({ beside, previous, pairs, alongside }) {
  const offered = new Set(
    pairs.flatMap(({ row, local }) => (row && local ? [row.citation, row.set ?? []].flat() : [])),
  );
  return [
    beside &&
      !offered.has(beside) &&
      `None of these figures can stand beside “${beside}”. They can beside: ${[...offered].sort().join("; ") || "nothing"}.`,
    previous && alongside.size === 0 && NO_EARLIER,
  ].filter((problem) => typeof problem === "string");
}
