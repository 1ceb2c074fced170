// Says what was not read, and what was asked for in vain.

import { inSuccession } from "../../compare/precedence.js";
import { notice, sentences } from "../../core/notice.js";
/** @import { Reading } from "../../core/reading.js" */
/** @import { Filter } from "../../core/records.js" */
/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Exclusion } from "../../compare/precedence.js" */
import { isListed } from "../../core/prices.js";
import { hasFigures } from "../../core/reading.js";

/** @typedef {{filter?: Filter, prices?: import("../../core/prices.js").PriceList, json?: boolean}} Asked */

const REASONS_GIVEN = 3;
const NO_EARLIER =
  "No earlier period is shown. That takes a month or a range of logs or of a report with dates, or two saved comparisons whose periods do not overlap.";

/**
 * @param {Reading} reading
 * @param {Exclusion} exclusion
 * @param {Asked} request
 */
function whyLeftOut({ label, agents, period, extent }, { code, fields }, { filter = {}, prices, json }) {
  const mayName = (/** @type {string} */ model) => !json || isListed(prices, model);
  const asked = { ...filter, model: filter.model && mayName(filter.model) ? filter.model : undefined };
  if (code !== "nothingFits" || !extent)
    return notice(code, { ...fields, label, agents, period, filter: asked });
  const lacking =
    (filter.agent && !extent.agents.includes(filter.agent) && "agent") ||
    (filter.model && !extent.models.includes(filter.model) && "model");
  const models = extent.models.filter(mayName);
  return notice(code, {
    ...extent,
    models,
    unnamed: extent.models.length - models.length,
    lacking,
    filter: asked,
  });
}

/**
 * @param {Reading} reading
 * @param {Exclusion | undefined} exclusion
 * @param {Asked} request
 * @param {boolean} isRefused Whether the command has no figure to show.
 * @returns {string[]} Never empty for a reading that shows nothing.
 */
export function problemsOf(reading, exclusion, request, isRefused) {
  const { label, problems = [], unknown = [], cautions = [], unmeasured = {} } = reading;
  const said = [
    ...problems,
    ...unknown.map(({ name, text }) => notice("unknownMetric", { name, text })),
    ...(exclusion ? [whyLeftOut(reading, exclusion, request)] : []),
  ];
  if (said.length === 0 && (isRefused || !hasFigures(reading))) {
    const reasons = sentences([...cautions, ...Object.values(unmeasured)], "terminal");
    said.push(notice("noFigure", { label, reasons: reasons.slice(0, REASONS_GIVEN) }));
  }
  return sentences(said, "terminal");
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
export function unmetChoices({ beside, previous, study, studies, alongside }) {
  const offered = studies.map(({ name }) => name).sort();
  return [
    beside &&
      !study?.asked &&
      `None of these figures can stand beside “${beside}”. They can beside: ${offered.join("; ") || "nothing"}.`,
    previous && alongside.size === 0 && NO_EARLIER,
  ].filter((problem) => typeof problem === "string");
}
