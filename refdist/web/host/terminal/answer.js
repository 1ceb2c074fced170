// From a request of `refdist compare` to its answer.

/** @import { PriceList } from "../../core/prices.js" */
/** @import { Filter } from "../../core/records.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Input, Source } from "./intake.js" */
import { comparisonOf } from "../../compare/comparison.js";
import { comparisonDocument } from "../../compare/document.js";
import { toPlainText } from "../../compare/plain-text.js";
import { analyser } from "../../measure/analyser.js";
import { choose } from "./choose.js";
import { Intake } from "./intake.js";
import { ProgressLine } from "./output.js";
import { problemsOf, unaskedPrevious, unmetChoices } from "./problems.js";
import { readLogs } from "./read-logs.js";

/**
 * @typedef {object} Request
 * @property {Catalog} catalog
 * @property {PriceList} [prices]
 * @property {Source[]} inputs Oldest first.
 * @property {Filter} [filter]
 * @property {string} [beside]
 * @property {boolean} [all]
 * @property {number} [width]
 * @property {string} now
 * @property {boolean} [progress]
 */

/**
 * @param {Intake} intake
 * @param {Request} request
 */
async function measureLogs({ picks, closed }, { catalog, prices, filter = {}, progress }) {
  const line = progress ? new ProgressLine() : undefined;
  try {
    const results = await readLogs(picks, line);
    return (await analyser([...results, closed], catalog.rows, prices))(filter);
  } finally {
    line?.clear();
  }
}

/** @param {Request} request */
export async function answer(request) {
  const { catalog, filter = {}, beside, all, width } = request;
  const intake = new Intake({ catalog, filter });
  await intake.take(request.inputs);
  const logs = intake.picks.length ? await measureLogs(intake, request) : undefined;
  /** @type {Input[]} */
  const measured = logs ? [{ at: intake.logsAt, reading: logs.reading, extent: logs.extent }] : [];
  const inputs = [...intake.inputs, ...measured].sort((a, b) => a.at - b.at);
  const { readings, leftOut } = choose(inputs, filter);

  const comparison = comparisonOf(catalog, readings, {
    ...readings[0]?.choices,
    ...(beside && { beside }),
    ...(filter.previous && { previous: true }),
    now: new Date(request.now),
  });
  const problems = inputs.flatMap((input) =>
    [...problemsOf(input.reading, catalog), leftOut.get(input) ?? []]
      .flat()
      .map((problem) => (input.name ? `${input.name}: ${problem}` : problem)),
  );
  const isEmpty = comparison.lines.length === 0;
  const extents = inputs.flatMap(({ extent }) => extent ?? []);
  const inAny = (/** @type {"agents" | "models" | "months"} */ kind) => [
    ...new Set(extents.flatMap((extent) => extent[kind])),
  ];
  return {
    document: isEmpty ? null : comparisonDocument(comparison),
    text: isEmpty ? "" : toPlainText(comparison, { width, all }),
    problems: [...problems, ...(isEmpty ? [] : unmetChoices(comparison)), ...unaskedPrevious(inputs, filter)],
    extent: { agents: inAny("agents"), models: inAny("models"), months: inAny("months").sort() },
  };
}
