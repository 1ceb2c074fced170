// Runs the pool, keeps the merged records and answers filters, so that none of it blocks the page.

import { dateOfDay } from "./days.js";
import { merge } from "./merge.js";
import { readAll } from "./pool.js";
import { populationOf } from "./population.js";
import { daysOf, readingOf } from "./reading.js";
import { reportOf } from "./report.js";
import { selectLogs } from "./select.js";

/** @import { Analysis, Request } from "./analysis.js" */
/** @import { Filter } from "./records.js" */

const INCOMPLETE = "Some files or lines could not be read, so calls may be missing from these figures.";

/**
 * @param {Request} request
 * @returns {Promise<(filter: Filter) => Analysis>}
 */
async function load({ files, rows, workers }) {
  const { open, skipped } = selectLogs(files);
  let shownPercent = 0;
  const showProgress = (/** @type {number} */ fraction) => {
    const percent = Math.floor(fraction * 100);
    if (percent > shownPercent) postMessage({ percent });
    shownPercent = percent;
  };
  const results = await readAll(open, showProgress, workers);
  const { timelines, copies } = merge(
    results.flatMap((result) => ("threads" in result ? result.threads : [])),
  );
  return analyser(timelines, rows, reportOf([...results, ...skipped], copies));
}

/**
 * Apart from `load`, so that the closure does not keep the unmerged records alive.
 * @param {import("./records.js").Timeline[]} timelines
 * @param {Request["rows"]} rows
 * @param {Analysis["report"]} report
 * @returns {(filter: Filter) => Analysis}
 */
function analyser(timelines, rows, report) {
  const agents = [...new Set(timelines.filter(({ calls }) => calls.length).map(({ agent }) => agent))];
  const dates = daysOf(populationOf(timelines, {}, {}).calls).map(({ day }) => dateOfDay(day));
  const extent = { agents, from: dates.at(0), to: dates.at(-1) };
  return (filter) => {
    const { reading, days } = readingOf(timelines, rows, filter);
    reading.problems = report.problems;
    if (report.incomplete && reading.totals) reading.cautions?.push(INCOMPLETE);
    return { reading, days, report, extent };
  };
}

/** @type {ReturnType<typeof load> | undefined} */
let loaded;

addEventListener("message", async ({ data: { request, filter } }) => {
  try {
    loaded ??= load(request);
    postMessage({ analysis: (await loaded)(filter) });
  } catch (error) {
    // A rejected promise would not reach the page's error handler.
    reportError(error);
  }
});
