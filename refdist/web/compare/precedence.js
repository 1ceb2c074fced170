// Which readings count, and why the others do not. Every page loads this, so it imports little.

/** @import { Earlier, Reading } from "../core/reading.js" */
/** @import { Filter } from "../core/records.js" */
import { hasFigures } from "../core/reading.js";

/**
 * - `nothingFits`: the filter took out all of it.
 * - `notNarrowed`: it cannot be narrowed to these `parts` of the filter.
 * - `notMixed`: a shared comparison or the example stands alone.
 * - `wouldFillIn`: it would fill in what the filter of the newer reading `by` took out.
 * @typedef {{code: "nothingFits" | "notMixed", fields: {}}
 *   | {code: "notNarrowed", fields: {parts: ("agent" | "model" | "dates")[]}}
 *   | {code: "wouldFillIn", fields: {by: Reading}}} Exclusion
 */

/**
 * Two saved comparisons whose periods do not overlap.
 * @param {Reading[]} given
 * @returns {{earlier: Earlier, later: Reading} | undefined}
 */
export function inSuccession(given) {
  const saved = given.filter((reading) => reading.format === "comparison" && hasFigures(reading));
  const [earlier, later] = saved
    .filter(/** @returns {each is Earlier} */ (each) => each.period !== undefined)
    .sort((one, other) => one.period.from.localeCompare(other.period.from));
  return saved.length === 2 && later && earlier.period.to < later.period.from
    ? { earlier, later }
    : undefined;
}

/** @param {Reading} reading */
const isGuest = (reading) => reading.shared || reading.format === "example";

/**
 * A reading fits a filter if it was narrowed to it, or held nothing else.
 * @param {Reading} reading
 * @param {Filter} filter
 * @param {string} [named]
 * @returns {Exclusion | undefined}
 */
function misfit(reading, { agent, model, from, to }, named) {
  const { format, agents, period, filters, extent } = reading;
  if (!(agent || model || from || to)) return undefined;
  if (!hasFigures(reading))
    return filters && (extent?.agents.length || extent?.months.length)
      ? { code: "nothingFits", fields: {} }
      : undefined;
  // Logs take any filter, but do not repeat the name of an unlisted model.
  if (format === "logs") return undefined;
  const fits = {
    agent: !agent || [filters?.agent, agents?.join() ?? (format === "typed" && named)].includes(agent),
    model: !model || filters?.model === model,
    dates: !(from || to) || (period && period.from >= (from ?? "") && period.to <= (to ?? period.to)),
  };
  const parts = /** @type {const} */ (["agent", "model", "dates"]).filter((part) => !fits[part]);
  return parts.length ? { code: "notNarrowed", fields: { parts } } : undefined;
}

/**
 * @param {Reading[]} given Newest first.
 * @param {Filter} [filter] What all of them must fit. With `previous`, the earlier of two saved
 *   comparisons stands alongside the later, so neither the dates nor the other's filter rule it out.
 * @param {string} [named] The agent that the reader says typed figures are from.
 * @returns {{counted: Reading[], leftOut: Map<Reading, Exclusion>}} `counted` is in order of precedence.
 */
export function whichCount(given, filter = {}, named = undefined) {
  const earlier = filter.previous ? inSuccession(given)?.earlier : undefined;
  /** @type {Reading[]} */
  const counted = [];
  /** @type {Map<Reading, Exclusion>} */
  const leftOut = new Map();

  /**
   * @param {Reading} reading
   * @returns {Exclusion | undefined}
   */
  function clash(reading) {
    const lead = counted.find(hasFigures);
    if (lead && hasFigures(reading) && (isGuest(lead) || isGuest(reading)))
      return { code: "notMixed", fields: {} };
    const by = reading !== earlier && counted.find((newer) => newer.filters && newer !== earlier);
    return by ? { code: "wouldFillIn", fields: { by } } : undefined;
  }

  for (const reading of given) {
    const own = reading === earlier ? { ...filter, from: undefined, to: undefined } : filter;
    const exclusion = misfit(reading, own, named) ?? clash(reading);
    if (exclusion) leftOut.set(reading, exclusion);
    else counted.push(reading);
  }
  return { counted: counted.toSorted((a, b) => +(a === earlier) - +(b === earlier)), leftOut };
}
