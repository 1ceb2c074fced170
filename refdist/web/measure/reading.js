// Builds the reading for one choice of filter: numbers and fixed sentences, nothing from the logs.

import { expiringAgents } from "../agents/lookup.js";
import { dateOfDay } from "../core/days.js";
import { notice } from "../core/notice.js";
import { wholeMonth } from "../core/periods.js";
import { isListed } from "../core/prices.js";
import { fromProjections } from "../core/reading.js";
import { canApply, scopeKey } from "../core/scope.js";
import { cautionsOf } from "./cautions.js";
import { COST_MEASURES } from "./cost.js";
import { memoised } from "./memoised.js";
import { MEASURES } from "./metrics.js";
import { isFormat } from "./needs.js";
import { partShare } from "./part-shares.js";
import { takerOf } from "./sampling.js";
import { daysOf, modelsOf, totalUse } from "./use.js";
import { loggedPeriod, selectWorkload } from "./workload.js";

/** @import { PriceList } from "../core/prices.js" */
/** @import { Figure } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { Finding } from "../core/reading.js" */
/** @import { Scope } from "../core/scope.js" */
/** @import { Measure, Taker } from "./sampling.js" */
/** @import { Filter, Timeline } from "../core/records.js" */
/** @import { RowRequest } from "./requests.js" */

const UNLISTED = "an unlisted model";
const NO_PRICES = "The price list could not be loaded. Reload the page and pick the logs again.";
const NOT_IN_LOGS = {
  rebilledShare:
    "Logs do not say which tokens had been cached before. If another tool gives you that, type the figure.",
};

/**
 * Each measure, and the statistic where that is not its default. A share of the prompt is counted as
 * for the leading row that has a mapping.
 * @param {RowRequest[]} rows
 */
function defaultsOf(rows) {
  /** @type {Map<string, {measure: Measure, statistic?: RowRequest["statistic"]}>} */
  const defaults = new Map(Array.from(MEASURES, ([id, measure]) => [id, { measure }]));
  const isMapped = (/** @type {RowRequest} */ { counted }) => Number(Boolean(counted?.parts.length));
  const ranked = rows.toSorted((a, b) => isMapped(b) - isMapped(a) || a.rank - b.rank);
  for (const { metric, counted, statistic } of ranked)
    if (counted && !defaults.has(metric)) defaults.set(metric, { measure: partShare(counted), statistic });
  return defaults;
}

/**
 * @param {ReturnType<typeof defaultsOf>} defaults
 * @param {Taker} take
 */
function defaultFigures(defaults, take) {
  /** @type {Record<string, Figure>} */
  const figures = {};
  /** @type {Record<string, string>} */
  const unmeasured = { ...NOT_IN_LOGS };
  for (const [id, { measure, statistic }] of defaults) {
    const figure = take(measure, statistic);
    if (typeof figure === "string") unmeasured[id] = figure;
    else figures[id] = figure;
  }
  return { figures, unmeasured };
}

/**
 * The scope without what cannot change this measure, so that more rows share a figure. Whether a
 * subagent is a session matters only where sessions or turns are measured, or choose the calls.
 * @param {Measure} measure
 * @param {Scope} scope
 * @returns {Scope}
 */
function bearingOn({ needs }, scope) {
  const matters =
    scope.minTurns || scope.skipOpeningCall || needs.includes("sessions") || needs.includes("turns");
  return matters ? scope : { ...scope, subagentSessions: false };
}

/**
 * @param {RowRequest[]} rows
 * @param {(scope: Scope) => Taker} takerIn
 */
function figuresByRow(rows, takerIn) {
  /** @type {Finding[]} */
  const byRow = [];
  /** @type {{id: string, metric: string, reason: string}[]} */
  const lacking = [];
  for (const { id, metric, statistic, scope, counted } of rows) {
    const measure = MEASURES.get(metric) ?? (counted && partShare(counted));
    if (!measure || !canApply(scope)) continue;
    const figure = takerIn(bearingOn(measure, scope))(measure, statistic);
    if (typeof figure === "string") lacking.push({ id, metric, reason: figure });
    byRow.push({ metric, where: { row: id }, figure: typeof figure === "string" ? null : figure });
  }
  return { byRow, lacking };
}

/**
 * @param {Timeline[]} timelines
 * @param {RowRequest[]} rows
 * @param {Filter} filter
 * @param {PriceList} [prices]
 */
export function readingOf(timelines, rows, filter, prices) {
  const workload = selectWorkload(timelines, filter, {});
  const agents = [...new Set(timelines.map(({ agent }) => agent))].filter((id) => workload.agents.has(id));
  // Where there is one agent, a scope that names it says no more than one that does not.
  const keyOf = (/** @type {Scope} */ scope) => scopeKey({ agent: agents.join(), ...scope });
  const takerIn = memoised(
    (scope) => takerOf(keyOf(scope) === keyOf({}) ? workload : workload.within(scope)),
    keyOf,
  );

  const defaults = defaultsOf(rows);
  const { figures, unmeasured } = defaultFigures(defaults, takerIn({}));
  if (!prices) for (const id of Object.keys(COST_MEASURES)) if (!figures[id]) unmeasured[id] = NO_PRICES;
  // A table does not say whose calls it holds. As typed figures do, it may stand beside any agent's row.
  const namesNoAgent = agents.length > 0 && agents.every(isFormat);
  const byAgent = Object.fromEntries(
    (namesNoAgent ? [] : agents).map((agent) => [
      agent,
      defaultFigures(defaults, takerIn({ agent })).figures,
    ]),
  );

  const { byRow, lacking } = figuresByRow(rows, (scope) =>
    takerIn(namesNoAgent ? { ...scope, agent: agents[0] } : scope),
  );
  for (const { id, metric, reason } of lacking) {
    if (metric in figures)
      unmeasured[id] = `Within this row's scope, ${reason[0].toLowerCase()}${reason.slice(1)}`;
  }

  const { from, to, ...anyDate } = filter;
  /** @type {Reading} */
  const reading = {
    format: "logs",
    label: namesNoAgent ? "Table of calls" : "Agent logs",
    findings: [...fromProjections({ figures, byAgent }), ...byRow],
    ...(!namesNoAgent && { agents }),
    unmeasured,
    cautions: cautionsOf(workload, from || to ? selectWorkload(timelines, anyDate, {}) : workload),
  };
  const days = daysOf(workload);
  const models = modelsOf(workload.spent);
  if (timelines.some(({ calls, asides, sums }) => calls.length + asides.length + sums.length))
    Object.assign(reading, totalUse(workload, days, models));
  if (!prices && reading.costGap === "model") reading.costGap = "list";
  if (reading.mainAgent && isFormat(reading.mainAgent)) delete reading.mainAgent;
  if (prices && workload.spent.some(({ cost }) => cost))
    reading.prices = { version: prices.version, date: prices.date };
  if (days.length)
    reading.period = { from: dateOfDay(days[0].day), to: dateOfDay(days[days.length - 1].day) };
  const chosen = Object.entries(filter).filter(([, value]) => value);
  if (chosen.length) reading.filters = Object.fromEntries(chosen);
  // A name that the price list does not know is text from the logs.
  if (filter.model && !isListed(prices, filter.model))
    reading.filters = { ...reading.filters, model: UNLISTED };
  const firstDate = (/** @type {string} */ id) =>
    loggedPeriod(timelines.filter(({ agent }) => agent === id))?.from;
  // Another agent's older logs make a month look whole, though the main agent's were deleted.
  const [main] = expiringAgents(reading.mainAgent ? [reading.mainAgent] : [], firstDate);
  if (main && workload.months.some(([{ day }]) => wholeMonth(dateOfDay(day)).from < main.starts))
    reading.cautions?.push(notice("monthsMayBeShort", main));
  return {
    reading,
    models,
    expiring: expiringAgents(agents, firstDate),
    days: "cachedShare" in figures ? days : [],
  };
}
