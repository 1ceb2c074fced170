// Merges what was read, once, and then measures it under any filter.

import { dateOfDay } from "../core/days.js";
import { merge } from "./merge.js";
import { readingOf } from "./reading.js";
import { reportOf } from "./report.js";

/** @import { Reading } from "../core/reading.js" */
/** @import { Report } from "./report.js" */
/** @import { Day, RowRequest } from "./reading.js" */
/** @import { Filter, ReadFile, Skipped, Timeline } from "../core/records.js" */
/** @typedef {{agents: string[], from?: string, to?: string}} Extent What there is to filter. */
/** @typedef {{reading: Reading, days: Day[], report: Report, extent: Extent}} Analysis */

const INCOMPLETE = "Some files or lines could not be read, so calls may be missing from these figures.";

/**
 * @param {Timeline[]} timelines
 * @returns {Extent}
 */
function extentOf(timelines) {
  const agents = [...new Set(timelines.filter(({ calls }) => calls.length).map(({ agent }) => agent))];
  let first = Infinity;
  let last = -Infinity;
  for (const { calls } of timelines) {
    for (const { day } of calls) {
      if (day < first) first = day;
      if (day > last) last = day;
    }
  }
  return first <= last ? { agents, from: dateOfDay(first), to: dateOfDay(last) } : { agents };
}

/**
 * @param {(ReadFile | Skipped)[]} results
 * @param {RowRequest[]} rows
 * @returns {Promise<(filter: Filter) => Analysis>}
 */
export async function analyser(results, rows) {
  const { timelines, copies } = await merge(
    results.flatMap((result) => ("threads" in result ? result.threads : [])),
  );
  const report = reportOf(results, copies);
  const extent = extentOf(timelines);
  return (filter) => {
    const { reading, days } = readingOf(timelines, rows, filter);
    reading.problems = report.problems;
    if (report.incomplete && reading.totals) reading.cautions?.push(INCOMPLETE);
    return { reading, days, report, extent };
  };
}
