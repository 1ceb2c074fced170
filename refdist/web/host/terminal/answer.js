// From a request of `refdist compare` to its answer.

/** @import { PriceList } from "../../core/prices.js" */
/** @import { Filter } from "../../core/records.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Argument, Input } from "./intake.js" */
import { comparisonOf } from "../../compare/comparison.js";
import { comparisonDocument } from "../../compare/document.js";
import { toPlainText } from "../../compare/plain-text.js";
import { whichCount } from "../../compare/precedence.js";
import { hasFigures } from "../../core/reading.js";
import { analyser } from "../../measure/analyser.js";
import { requestsOf } from "../../measure/requests.js";
import { Intake } from "./intake.js";
import { ProgressLine } from "./output.js";
import { problemsOf, unaskedPrevious, unmetChoices } from "./problems.js";
import { readLogs } from "./read-logs.js";

/**
 * @typedef {object} Request
 * @property {Argument[]} inputs Oldest first.
 * @property {Filter} [filter]
 * @property {boolean} [all]
 * @property {number} [width]
 * @property {string} now
 * @property {boolean} [progress]
 * @property {boolean} [json] Problems may then be passed on, so they name no unlisted model.
 */
/** @typedef {Promise<{catalog: Catalog, prices?: PriceList, beside?: string}>} Published */

/**
 * @param {Intake} intake
 * @param {Request} request
 * @param {Published} published
 */
async function measureLogs({ picks, closed }, { filter = {}, progress }, published) {
  const line = progress ? new ProgressLine() : undefined;
  try {
    const results = await readLogs(picks, line);
    const { catalog, prices } = await published;
    return (await analyser([...results, closed], requestsOf(catalog), prices))(filter);
  } finally {
    line?.clear();
  }
}

/**
 * @param {Request} request
 * @param {Published} published Logs are read without waiting for it.
 */
export async function answer(request, published) {
  const { filter = {}, all, width } = request;
  const intake = new Intake(published.then(({ catalog }) => ({ catalog, filter })));
  await intake.take(request.inputs);
  const logs = intake.picks.length ? await measureLogs(intake, request, published) : undefined;
  const { catalog, beside } = await published;
  /** @type {Input[]} */
  const measured = logs
    ? [
        {
          at: intake.logsAt,
          reading: { ...logs.reading, extent: logs.extent, unlistedModel: logs.unlistedModel },
        },
      ]
    : [];
  const inputs = [...intake.inputs, ...measured].sort((a, b) => a.at - b.at);
  const newestFirst = inputs.map(({ reading }) => reading).reverse();
  const { counted, leftOut } = whichCount(newestFirst, filter, filter.agent);
  const readings = counted.filter(hasFigures);

  const comparison = comparisonOf(catalog, readings, {
    ...readings[0]?.choices,
    ...(filter.agent && readings.some(({ agents }) => !agents) && { agent: filter.agent }),
    ...(beside && { beside }),
    ...(filter.previous && { previous: true }),
    now: new Date(request.now),
  });
  const isEmpty = comparison.lines.length === 0;
  const problems = inputs.flatMap(({ name, reading }) =>
    problemsOf(reading, leftOut.get(reading), request, isEmpty).map((text) =>
      name ? `${name}: ${text}` : text,
    ),
  );
  return {
    document: isEmpty ? null : comparisonDocument(comparison),
    text: isEmpty ? "" : toPlainText(comparison, { width, all }),
    problems: [...problems, ...(isEmpty ? [] : unmetChoices(comparison)), ...unaskedPrevious(inputs, filter)],
  };
}
