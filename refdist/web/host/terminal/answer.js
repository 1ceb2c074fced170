// From a request of `refdist compare` to its answer.

/** @import { PriceList } from "../../core/prices.js" */
/** @import { Filter } from "../../core/records.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Input, Source } from "./intake.js" */
import { comparisonOf } from "../../compare/comparison.js";
import { comparisonDocument } from "../../compare/document.js";
import { toPlainText } from "../../compare/plain-text.js";
import { hasFigures } from "../../core/reading.js";
import { analyser } from "../../measure/analyser.js";
import { inUse } from "../precedence.js";
import { Intake } from "./intake.js";
import { ProgressLine } from "./output.js";
import { problemsOf, whyNoCalls, whyNotBeside, whyUnfiltered } from "./problems.js";
import { readLogs } from "./read-logs.js";

/**
 * @typedef {object} Request
 * @property {Catalog} catalog
 * @property {PriceList} [prices]
 * @property {Source[]} inputs Oldest first.
 * @property {Filter & {previous?: boolean}} [filter]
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

/** @param {Input} input Its figures are not the reader's, so they are never mixed with others. */
const isGuest = ({ reading }) => reading.shared || reading.format === "example";

/**
 * @param {Input[]} inputs Newest first, each with figures.
 * @param {(input: Input, problem: string) => void} say
 */
function readingsInUse(inputs, say) {
  const listed = inputs.filter((input, at) => at === 0 || !(isGuest(input) || isGuest(inputs[0])));
  const readings = inUse(listed.map(({ reading }) => reading));
  for (const input of inputs.filter(({ reading }) => !readings.includes(reading))) {
    const why = listed.includes(input)
      ? "it would fill in what the filter of a later input took out"
      : "a shared comparison or the example is never mixed with other figures";
    say(input, `Left out “${input.reading.label}”: ${why}.`);
  }
  return readings;
}

/** @param {Request} request */
export async function answer(request) {
  const { catalog, filter = {}, all, width } = request;
  const intake = new Intake({ catalog, filter });
  await intake.take(request.inputs);
  const logs = intake.picks.length ? await measureLogs(intake, request) : undefined;
  /** @type {Input[]} */
  const inputs = [...intake.inputs, ...(logs ? [{ at: intake.logsAt, reading: logs.reading }] : [])];
  inputs.sort((a, b) => a.at - b.at);

  /** @type {string[]} */
  const problems = [];
  /** @type {(input: Input, problem: string) => void} */
  const say = ({ name }, problem) => problems.push(name ? `${name}: ${problem}` : problem);
  const usable = inputs.filter((input) => {
    const { reading } = input;
    for (const problem of problemsOf(reading, catalog)) say(input, problem);
    if (reading === logs?.reading && reading.filters && logs.extent.agents.length && !hasFigures(reading))
      say(input, whyNoCalls(filter, logs.extent));
    if (!hasFigures(reading)) return false;
    const misfit = reading !== logs?.reading && whyUnfiltered(reading, filter);
    if (misfit) say(input, misfit);
    return !misfit;
  });
  const readings = readingsInUse(usable.toReversed(), say);

  const unknownBeside = whyNotBeside(request.beside, catalog);
  if (unknownBeside) problems.push(unknownBeside);
  const chosen = request.beside && !unknownBeside ? { beside: request.beside } : {};
  const choices = {
    ...readings[0]?.choices,
    ...chosen,
    previous: filter.previous,
    now: new Date(request.now),
  };
  const comparison = comparisonOf(catalog, readings, choices);
  const isEmpty = comparison.lines.length === 0;
  const { agents = [], models = [], months = [] } = logs?.extent ?? {};
  return {
    document: isEmpty ? null : comparisonDocument(comparison),
    text: isEmpty ? "" : toPlainText(comparison, { width, all }),
    problems,
    extent: { agents, models, months },
  };
}
