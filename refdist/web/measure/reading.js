// Builds the reading for one choice of filter: numbers and fixed sentences, nothing from the logs.

import { dateOfDay } from "../core/days.js";
import { fromProjections } from "../core/reading.js";
import { canApply, scopeKey } from "../core/scope.js";
import { cautionsOf } from "./cautions.js";
import { COST_MEASURES } from "./cost.js";
import { MEASURES } from "./metrics.js";
import { populationOf } from "./population.js";
import { take } from "./sampling.js";
import { daysOf, modelsOf, totalsOf } from "./use.js";

/** @import { PriceList } from "../core/prices.js" */
/** @import { Figure, Row } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { Finding } from "../core/reading.js" */
/** @import { Population } from "./population.js" */
/** @import { Filter, Timeline } from "../core/records.js" */
/** @typedef {Pick<Row, "id" | "metric" | "statistic" | "scope">} RowRequest */

const UNLISTED = "an unlisted model";
const NO_PRICES = "The price list could not be loaded. Reload the page and pick the logs again.";
const COMPOSITION = "Logs do not say what a prompt was made of. Paste the output of `/context`, which does.";
const NOT_IN_LOGS = {
  systemPromptShare: COMPOSITION,
  toolDefinitionShare: COMPOSITION,
  historyShare: COMPOSITION,
  toolShare: COMPOSITION,
  messagesShare: COMPOSITION,
  otherContextShare: COMPOSITION,
  rebilledShare:
    "Logs do not say which tokens had been cached before. If another tool gives you that, type the figure.",
};

/** @param {Population} population */
function defaultFigures(population) {
  /** @type {Record<string, Figure>} */
  const figures = {};
  /** @type {Record<string, string>} */
  const unmeasured = { ...NOT_IN_LOGS };
  for (const [id, measure] of MEASURES) {
    const figure = take(measure, population);
    if (typeof figure === "string") unmeasured[id] = figure;
    else figures[id] = figure;
  }
  return { figures, unmeasured };
}

/**
 * Takes each distinct figure once, and holds one population at a time.
 * @param {Timeline[]} timelines
 * @param {Filter} filter
 * @param {RowRequest[]} rows
 * @param {string[]} agents Those that there are calls of.
 */
function figuresByRow(timelines, filter, rows, agents) {
  const applicable = rows.filter(({ scope }) => canApply(scope));
  const byScope = Map.groupBy(applicable, ({ scope }) => scopeKey({ agent: agents.join(), ...scope }));

  /** @type {Finding[]} */
  const byRow = [];
  /** @type {{id: string, metric: string, reason: string}[]} */
  const lacking = [];
  for (const alike of byScope.values()) {
    const population = populationOf(timelines, filter, alike[0].scope);
    /** @type {Map<string, Figure | string>} */
    const taken = new Map();
    for (const { id, metric, statistic } of alike) {
      const measure = MEASURES.get(metric);
      if (!measure) continue;
      const figure = taken.get(`${metric} ${statistic}`) ?? take(measure, population, statistic);
      taken.set(`${metric} ${statistic}`, figure);
      if (typeof figure === "string") lacking.push({ id, metric, reason: figure });
      byRow.push({ metric, where: { row: id }, figure: typeof figure === "string" ? null : figure });
    }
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
  const population = populationOf(timelines, filter, {});
  const { figures, unmeasured } = defaultFigures(population);
  if (!prices) for (const id of Object.keys(COST_MEASURES)) unmeasured[id] = NO_PRICES;

  /** @type {Record<string, Record<string, Figure>>} */
  const byAgent = {};
  for (const agent of new Set(timelines.map((timeline) => timeline.agent))) {
    const ofAgent = populationOf(timelines, filter, { agent });
    if (ofAgent.agents.size === 0) continue;
    byAgent[agent] = population.agents.size === 1 ? figures : defaultFigures(ofAgent).figures;
  }

  const { byRow, lacking } = figuresByRow(timelines, filter, rows, Object.keys(byAgent));
  for (const { id, metric, reason } of lacking) {
    if (metric in figures)
      unmeasured[id] = `Within this row's scope, ${reason[0].toLowerCase()}${reason.slice(1)}`;
  }

  const { from, to, ...anyDate } = filter;
  /** @type {Reading} */
  const reading = {
    format: "logs",
    label: "Agent logs",
    figures: [...fromProjections({ figures, byAgent }), ...byRow],
    agents: Object.keys(byAgent),
    unmeasured,
    cautions: cautionsOf(population, from || to ? populationOf(timelines, anyDate, {}) : population),
  };
  if (timelines.some(({ calls, asides, sums }) => calls.length + asides.length + sums.length))
    reading.totals = totalsOf(population);
  if (prices && population.spent.some(({ cost }) => cost))
    reading.prices = { version: prices.version, date: prices.date };
  const days = daysOf(population);
  const models = modelsOf(population.spent);
  if (days.length)
    reading.period = { from: dateOfDay(days[0].day), to: dateOfDay(days[days.length - 1].day) };
  const chosen = Object.entries(filter).filter(([, value]) => value);
  if (chosen.length) reading.filters = Object.fromEntries(chosen);
  // A name that the price list does not know is text from the logs.
  if (filter.model && !prices?.models.some(({ id }) => id === filter.model))
    reading.filters = { ...reading.filters, model: UNLISTED };
  return { reading, models, days: "cachedShare" in figures ? days : [] };
}
