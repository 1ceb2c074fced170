// Merges what was read, once, and then measures it under any filter.

import { dateOfDay } from "../core/days.js";
import { notice } from "../core/notice.js";
import { readPeriods } from "../core/periods.js";
import { isListed, pricerOf } from "../core/prices.js";
import { billSessions } from "./bills.js";
import { memoised } from "./memoised.js";
import { merge } from "./merge.js";
import { distinctFiles } from "./picks.js";
import { readingOf } from "./reading.js";
import { reportOf } from "./report.js";
import { modelsOf } from "./use.js";
import { selectWorkload } from "./workload.js";

/** @import { PriceList } from "../core/prices.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { Report } from "./report.js" */
/** @import { RowRequest } from "./requests.js" */
/** @import { Day, ModelUse } from "./use.js" */
/** @import { Filter, ReadFile, Skipped, Timeline } from "../core/records.js" */
/** @typedef {import("../core/records.js").Extent} Extent */
/** @typedef {{reading: Reading, days: Day[], models: ModelUse[], report: Report, extent: Extent, unlistedModel?: string}} Analysis */

/** What is fit to stand in a heading. */
const MODEL_NAME = /^[\w.:/@ -]{1,60}$/;

/**
 * @param {Timeline[]} timelines
 * @returns {Extent}
 */
function extentOf(timelines) {
  const { agents, spent } = selectWorkload(timelines, {}, {});
  const days = new Set(spent.map(({ day }) => day));
  const dates = [...days]
    .filter(Number.isFinite)
    .sort((a, b) => a - b)
    .map(dateOfDay);
  const months = [...new Set(dates.map((date) => date.slice(0, -"-DD".length)))];
  return {
    agents: [...agents],
    models: modelsOf(spent).flatMap(({ model }) => model || []),
    months,
    ...(dates.length > 0 && { from: dates[0], to: dates.at(-1) }),
  };
}

/**
 * @param {(ReadFile | Skipped)[][]} picks Earliest first.
 * @param {RowRequest[]} rows
 * @param {PriceList} [prices] Absent if it could not be loaded.
 * @returns {Promise<(filter: Filter) => Analysis>}
 */
export async function analyser(picks, rows, prices) {
  const results = distinctFiles(picks);
  const threads = results.flatMap((result) => ("threads" in result ? result.threads : []));
  const { timelines, copies } = await merge(threads, pricerOf(prices));
  billSessions(timelines);
  const report = reportOf(results, copies);
  const extent = extentOf(timelines);
  // It takes longest, and readers come back to it.
  const unfiltered = memoised(() => readingOf(timelines, rows, {}, prices));
  return (filter) => {
    const { reading, days, models } = readPeriods(filter, extent, (chosen) =>
      Object.values(chosen).some(Boolean) ? readingOf(timelines, rows, chosen, prices) : unfiltered(),
    );
    const cautions = [...(reading.cautions ?? [])];
    if (report.incomplete && reading.totals) cautions.push(notice("callsMayBeMissing"));
    const unlistedModel = models.find(
      ({ model, unpricedPrompt }) => unpricedPrompt > 0 && MODEL_NAME.test(model) && !isListed(prices, model),
    )?.model;
    return {
      reading: { ...reading, cautions, problems: report.problems },
      days,
      models,
      report,
      extent,
      unlistedModel,
    };
  };
}
