// Reads refdist's own comparison JSON. Only the reader's figures are taken: verdicts, sentences and
// published values are derived again. The only text taken from the file is its cautions, models' names
// and the price list's version, all bounded.

import { about, distinctNotices, notice, worded } from "../core/notice.js";
import { restoredCaution } from "../core/periods.js";
/** @import { Coded } from "../core/notice.js" */
/** @import { Catalog, Figure, Metric } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
import { COST_GAPS, fromProjections, TOTALS, UNCACHED_PARTS } from "../core/reading.js";
import { EXAMPLE } from "./example.js";

const SCHEMA = "refdist.comparison.v1";
const COUNTED_THINGS = ["call", "turn", "session", "tool call", "day", "month", "record", "context snapshot"];
const MAX_LISTED = 50;
const MAX_MODELS = 200;
const MAX_PERCENTILES = 101;
const MAX_CAUTIONS = 20;
const MAX_CAUTION_LENGTH = 500;

/** @param {any} value @returns {[string, any][]} */
const entriesOf = (value) => (value && typeof value === "object" ? Object.entries(value) : []);

/** @param {unknown} value @param {Metric} [metric] @returns {value is number} */
const inDomain = (value, metric) =>
  typeof value === "number" &&
  value >= 0 &&
  value <= (metric?.unit === "share" ? 1 : Number.MAX_SAFE_INTEGER);

/** @param {unknown} text @returns {text is string} */
const isDate = (text) => typeof text === "string" && new Date(text).toJSON()?.slice(0, 10) === text;

/** @param {unknown} text */
const isName = (text) => typeof text === "string" && /^[\w@~][\w .:/@+-]{0,79}$/.test(text);

/** @param {any} list @param {number} most @param {(each: any) => boolean} test */
const isList = (list, most, test) =>
  Array.isArray(list) && list.length > 0 && list.length <= most && list.every(test);

/**
 * The entries whose value is a number, 0 or more, and whose name passes the test.
 * @param {unknown} saved
 * @param {(name: string) => boolean} isKnown
 * @returns {Record<string, number>}
 */
const amounts = (saved, isKnown) =>
  Object.fromEntries(entriesOf(saved).filter(([name, amount]) => isKnown(name) && inDomain(amount)));

/** @param {string} name */
const isTotal = (name) => TOTALS.some((known) => known === name);

/**
 * @param {any} document
 * @returns {Pick<Reading, "totals" | "lowerBounds" | "costByModel" | "costGap" | "uncached">}
 */
function sumsOf({ totals, lowerBounds, costByModel, costGap, uncached, uncachedDetails }) {
  const costs = Object.entries(amounts(costByModel, isName)).slice(0, MAX_MODELS);
  const parts = UNCACHED_PARTS.map((key) => [
    key,
    {
      tokens: uncached?.[key],
      ...amounts(uncachedDetails?.[key], (name) => ["calls", "costUsd"].includes(name)),
    },
  ]);
  // With a part missing, the others' shares would be wrong.
  const isWhole = UNCACHED_PARTS.every((key) => inDomain(uncached?.[key]));
  return {
    totals: amounts(totals, isTotal),
    ...(isList(lowerBounds, TOTALS.length, isTotal) && { lowerBounds }),
    ...(costs.length > 0 && { costByModel: Object.fromEntries(costs) }),
    ...(Object.keys(COST_GAPS).includes(costGap) && { costGap }),
    ...(isWhole && { uncached: Object.fromEntries(parts) }),
  };
}

/** @param {any} document */
function cautionsOf({ cautions, cautioned }) {
  const texts = (Array.isArray(cautions) ? cautions : [])
    .filter((text) => typeof text === "string")
    .map((text) => text.replace(/[\s\p{C}]+/gu, " ").trim())
    .filter(Boolean);
  if (!texts.length) return cautioned === true ? [notice("cautionNotSaved")] : [];
  const kept = texts
    .slice(0, texts.length > MAX_CAUTIONS ? MAX_CAUTIONS - 1 : undefined)
    .map((text) => (text.length > MAX_CAUTION_LENGTH ? `${text.slice(0, MAX_CAUTION_LENGTH - 1)}…` : text))
    .map(restoredCaution);
  const rest = texts.length - kept.length;
  return rest ? [...kept, notice("moreCautions", { count: rest })] : kept;
}

/**
 * @param {any} document
 * @param {Catalog} catalog
 * @returns {Pick<Reading, "choices">}
 */
function choicesOf({ beside, order, study }, { rows, studies }) {
  const names = [
    ...rows.flatMap(({ citation, set }) => [citation, set]),
    ...studies.flatMap(({ id, name }) => [id, name]),
  ];
  const known = Object.entries({ beside, study }).filter(([, name]) => name && names.includes(name));
  const choices = { ...Object.fromEntries(known), ...(order === "difference" && { order }) };
  return Object.keys(choices).length ? { choices } : {};
}

/** @param {any} entry */
const describedAs = (entry) =>
  JSON.stringify(
    [entry.metric, entry.citation, entry.population].map((part) => (typeof part === "string" ? part : "")),
  );

/**
 * @param {any} document
 * @param {Catalog} catalog
 * @returns {Reading}
 */
export function readComparison(document, catalog) {
  const kind = document?.example === true ? EXAMPLE : { format: "comparison", label: "Saved comparison" };
  if (document?.schema !== SCHEMA) {
    return { ...kind, findings: [], problems: [notice("otherSchema", { schema: SCHEMA })] };
  }
  const restorer = new Restorer(catalog);
  const restored = restorer.period(document);
  const ofEarlier = new Restorer(catalog);
  const { period, prices, ...earlier } = ofEarlier.period(document.previous ?? {});
  const isBefore = period && (!restored.period || period.to < restored.period.from);
  if (document.previous && !isBefore) restorer.problems.push(notice("earlierNotBefore"));
  const problems = [...restorer.problems, ...ofEarlier.problems.map((each) => about("Earlier period", each))];
  return {
    ...kind,
    ...choicesOf(document, catalog),
    ...restored,
    ...(isBefore && { earlier: { ...kind, ...earlier, period } }),
    workings: ["The figures were restored; every verdict was derived again from this site's references."],
    problems: distinctNotices(problems).slice(0, MAX_LISTED),
    unknown: [...restorer.unknown.values()].slice(0, MAX_LISTED),
  };
}

class Restorer {
  /** @type {Coded[]} */
  problems = [];
  /** @type {Map<string, import("../core/types.js").UnknownName>} */
  unknown = new Map();

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.catalog = catalog;
    this.metrics = new Map(catalog.metrics.map((metric) => [metric.id, metric]));
    this.agents = new Set([
      ...catalog.agents.map(({ id }) => id),
      ...catalog.rows.flatMap((row) => row.scope.agent ?? row.agents ?? []),
    ]);
  }

  /** @param {any} document The saved comparison, or its `previous`. */
  period(document) {
    const leadsOnly = document.leadsOnly === true;
    const figures = this.figures(document.figures, document.details);
    const byAgent = Object.fromEntries(
      entriesOf(document.byAgent)
        .filter(([agent]) => this.agents.has(agent))
        .map(([agent, values]) => [agent, this.figures(values)]),
    );
    const byRow = this.rows(Array.isArray(document.comparisons) ? document.comparisons : []);
    // Without a null, the overall figure would stand in, though such a row may count otherwise.
    const notCarried = this.catalog.rows.filter(({ id }) => leadsOnly && !Object.hasOwn(byRow, id));
    for (const { id } of notCarried) byRow[id] = null;
    const reasons = notCarried.map(({ id }) => [id, worded(notice("notInLink"))]);
    return {
      findings: fromProjections({ figures, byAgent, byRow }),
      ...(leadsOnly && { leadsOnly, unmeasured: Object.fromEntries(reasons) }),
      ...sumsOf(document),
      ...this.coverage(document),
      cautions: cautionsOf(document),
    };
  }

  /** @param {unknown} list */
  areAgents(list) {
    return isList(list, 20, (agent) => this.agents.has(agent));
  }

  /**
   * @param {any} document
   * @returns {Pick<Reading, "agents" | "mainAgent" | "period" | "filters" | "prices">}
   */
  coverage({ agents, mainAgent, period, filters, prices }) {
    const isPeriod = isDate(period?.from) && isDate(period.to) && period.from <= period.to;
    const chosen = entriesOf(filters).filter(([, value]) => value);
    const isAgent = (/** @type {any} */ id) => this.agents.has(id);
    const tests = new Map(Object.entries({ agent: isAgent, model: isName, from: isDate, to: isDate }));
    const known = chosen.filter(([key, value]) => tests.get(key)?.(value));
    const isPriceList = isName(prices?.version) && isName(prices.date);
    if (period && !isPeriod) this.problems.push(notice("badSavedPeriod"));
    if (known.length < chosen.length) this.problems.push(notice("unknownSavedFilter"));
    return {
      ...(this.areAgents(agents) && { agents }),
      ...(isAgent(mainAgent) && { mainAgent }),
      ...(isPeriod && { period: { from: period.from, to: period.to } }),
      ...(known.length > 0 && { filters: Object.fromEntries(known) }),
      ...(isPriceList && { prices: { version: prices.version, date: prices.date } }),
    };
  }

  /**
   * @param {any} values
   * @param {any} [details]
   */
  figures(values, details) {
    /** @type {Record<string, Figure>} */
    const figures = {};
    for (const [id, value] of entriesOf(values)) {
      const metric = this.metrics.get(id);
      const figure = metric && this.figure(value, details?.[id], metric);
      if (figure) figures[id] = figure;
      if (!metric && inDomain(value)) this.unknown.set(id, { name: id.slice(0, 64), text: String(value) });
    }
    return figures;
  }

  /** @param {any[]} entries */
  rows(entries) {
    const rows = new Map(
      this.catalog.rows.flatMap((row) => [
        [row.id, row],
        [describedAs(row), row],
      ]),
    );
    /** @type {Record<string, Figure | null>} */
    const byRow = {};
    let gone = 0;
    for (const [index, entry] of entries.entries()) {
      if (!entry || typeof entry !== "object") continue;
      const row = rows.get(entry.id) ?? rows.get(describedAs(entry));
      const metric = row && this.metrics.get(row.metric);
      if (row && metric) byRow[row.id] = this.figure(entry.local, entry.localDetails, metric) ?? null;
      else if (!inDomain(entry.local)) continue;
      else if (entry.id || entry.citation) gone += 1;
      else if (entry.metric === null) {
        this.unknown.set(`#${index}`, { name: "a name that was not saved", text: String(entry.local) });
      }
    }
    if (gone) this.problems.push(notice("rowsNotCarried", { count: gone }));
    return byRow;
  }

  /**
   * @param {unknown} value
   * @param {any} details
   * @param {Metric} metric
   * @returns {Figure | undefined}
   */
  figure(value, details, metric) {
    if (value === undefined || value === null) return undefined;
    if (!inDomain(value, metric)) {
      this.problems.push(notice("badSavedValue", { title: metric.title, unit: metric.unit }));
      return undefined;
    }
    const { statistic, range, withUndecided, basis, percentiles, agents, reported, estimate, unlike } =
      details ?? {};
    const { sessions, leftOut } = estimate ?? {};
    const fits = (/** @type {unknown} */ each) => inDomain(each, metric);
    const isPercentile = (/** @type {any} */ pair) =>
      pair?.length === 2 && inDomain(pair[0]) && fits(pair[1]);
    return {
      value,
      ...(["pooled", "mean", "median"].includes(statistic) && { statistic }),
      ...(isList(range, 2, fits) && range.length === 2 && { range }),
      ...(fits(withUndecided) && { withUndecided }),
      ...(inDomain(basis?.count) &&
        COUNTED_THINGS.includes(basis.of) && { basis: { count: basis.count, of: basis.of } }),
      ...(isList(percentiles, MAX_PERCENTILES, isPercentile) && { percentiles }),
      ...(this.areAgents(agents) && { agents }),
      ...(inDomain(details?.ofTokens) && { ofTokens: details.ofTokens }),
      ...(reported === true && { reported }),
      ...(inDomain(sessions) && inDomain(leftOut) && { estimate: { sessions, leftOut } }),
      ...(unlike && this.catalog.mappings.some((each) => each.unlike?.[metric.id] === unlike) && { unlike }),
    };
  }
}
