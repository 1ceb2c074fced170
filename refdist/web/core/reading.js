// A reading is what one report or one pick of logs gives: the reader's figures, and what qualifies them.

/** @import { Coded, Notice } from "./notice.js" */
/** @import { Composition, Figure, UnknownName } from "./types.js" */
import { worded } from "./notice.js";

/**
 * What a figure is narrowed to. With no key, it covers the whole reading. Any key may be added.
 * @typedef {{agent?: string, row?: string} & Record<string, string | undefined>} Where
 */

/**
 * One of the reader's figures. Null says that there is none for this `where`, so a wider one must not stand in.
 * @typedef {{metric: string, where: Where, figure: Figure | null}} Finding
 */

export const TOTALS = /** @type {const} */ ([
  "calls",
  "promptTokens",
  "cachedTokens",
  "outputTokens",
  "turns",
  "toolCalls",
  "sessions",
  "costUsd",
  // The part of the cost that is as the agent reported it.
  "reportedUsd",
  "activeDays",
]);

/** @typedef {Partial<Record<(typeof TOTALS)[number], number>>} Totals */

/** Why cost from logs is missing or partial. */
export const COST_GAPS = {
  model: "the price list lacks a model",
  unnamed: "calls name no model",
  counts: "calls lack token or cache counts",
  output: "output counts are placeholders",
  writes: "cache writes are not logged",
  split: "the filter splits a session whose cost is known only as a sum",
  list: "the price list did not load",
};

/** @typedef {keyof typeof COST_GAPS} CostGap */

export const UNCACHED_PARTS = /** @type {const} */ ([
  "opening",
  "new",
  "compaction",
  "modelSwitch",
  "pause",
  "other",
  "unplaced",
]);

/**
 * `calls` are those with tokens in the part. One call can have both new and re-sent tokens.
 * @typedef {(typeof UNCACHED_PARTS)[number]} UncachedPart
 * @typedef {Record<UncachedPart, {tokens: number, calls?: number, costUsd?: number}>} Uncached
 */

/**
 * @typedef {object} Earlier
 * @property {string} format
 * @property {string} label
 * @property {readonly Finding[]} findings
 * @property {{from: string, to: string}} period
 * @property {string[]} [agents]
 * @property {Totals} [totals]
 * @property {(keyof Totals)[]} [lowerBounds]
 * @property {Uncached} [uncached]
 * @property {Record<string, number>} [costByModel]
 * @property {import("./records.js").Filter} [filters]
 * @property {Notice[]} [cautions]
 */

/** The fields that may be stored and exported, because they hold no text from the input. */
const DERIVED = {
  /** "ccusage-json", "typed", "logs" and so on. */
  format: "",
  /** The format in words. */
  label: "",
  findings: /** @type {readonly Finding[]} */ ([]),
  /** The agents that it covers; absent when that is not known. */
  agents: /** @type {string[]} */ ([]),
  /** Of several agents, the one with most prompt tokens. */
  mainAgent: "",
  /** By metric id or row id: why, and what would give it. */
  unmeasured: /** @type {Record<string, string>} */ ({}),
  totals: /** @type {Totals} */ ({}),
  /** The totals that are only a lower bound. */
  lowerBounds: /** @type {(keyof Totals)[]} */ ([]),
  /** The parts add up to the prompt tokens less the cached ones. */
  uncached: /** @type {Uncached} */ ({}),
  /** In US dollars, by the price list's name for the model. */
  costByModel: /** @type {Record<string, number>} */ ({}),
  costGap: /** @type {CostGap} */ ("model"),
  cautions: /** @type {Notice[]} */ ([]),
  /** The first and the last day that the figures cover, as YYYY-MM-DD. */
  period: { from: "", to: "" },
  /** What the reader narrowed their logs to; absent if nothing. */
  filters: /** @type {import("./records.js").Filter} */ ({}),
  /** The price list behind its cost figures, if they come from logs. The date is YYYY-MM. */
  prices: { version: "", date: "" },
  /** The period before, where that was asked for. It has no figures if there was no use in it. */
  earlier: /** @type {Earlier} */ ({}),
  /** It came by a link, so it is someone else's. */
  shared: false,
  /** It came by a link that left rows out, so no overall figure stands in for a row's. */
  leadsOnly: false,
  /** How a saved comparison was arranged. */
  choices:
    /** @type {{beside?: string, study?: string, agent?: string, order?: "topic" | "difference"}} */ ({}),
};

/** @typedef {Pick<typeof DERIVED, "format" | "label" | "findings"> & Partial<typeof DERIVED>} Derived */

/**
 * The fields that are only ever shown. They may quote the input.
 * @typedef {object} Shown
 * @property {string[]} [workings] How each value was read or worked out.
 * @property {Coded[]} [problems] What could not be read, and why.
 * @property {string} [unlistedModel] The most used of those that leave cost short. The terminal adds it.
 * @property {UnknownName[]} [unknown]
 * @property {Composition[]} [compositions]
 * @property {import("./records.js").Extent} [extent] What a report with dates can be narrowed to.
 */

/** @typedef {Derived & Shown} Reading */

/**
 * The figures as the released JSON holds them.
 * @typedef {object} Projections
 * @property {Record<string, Figure>} figures By metric id.
 * @property {Record<string, Record<string, Figure>>} [byAgent]
 * @property {Record<string, Figure | null>} [byRow]
 */

/**
 * The reading with each caution of either period converted.
 * @template {Derived} R
 * @param {R} reading
 * @param {(caution: any) => Notice} convert
 * @returns {R}
 */
export const mapCautions = (reading, convert) => ({
  ...reading,
  ...(reading.cautions && { cautions: reading.cautions.map((caution) => convert(caution)) }),
  ...(reading.earlier && { earlier: mapCautions(reading.earlier, convert) }),
});

/** @param {Reading} reading Its cautions become sentences, as every release stores them. */
export function derivedPart(reading) {
  const fields = Object.entries(reading).filter(([field]) => Object.hasOwn(DERIVED, field));
  return mapCautions(/** @type {Derived} */ (Object.fromEntries(fields)), worded);
}

/**
 * @param {Record<string, Figure>} figures By metric id.
 * @param {Where} [where]
 * @returns {Finding[]}
 */
export const asFindings = (figures, where = {}) =>
  Object.entries(figures).map(([metric, figure]) => ({ metric, where, figure }));

/** @param {Derived} reading */
export const hasFigures = ({ findings }) => findings.some(({ figure }) => figure);

/**
 * @param {string} metric
 * @param {Where} where
 */
const keyOf = (metric, where) => JSON.stringify([metric, Object.entries(where).sort()]);

/** @type {WeakMap<readonly Finding[], Map<string, Figure | null>>} */
const indexes = new WeakMap();

/**
 * The figure for exactly this `where`.
 * @param {Derived} reading
 * @param {string} metric
 * @param {Where} [where]
 */
export function figureAt({ findings }, metric, where = {}) {
  const index =
    indexes.get(findings) ?? new Map(findings.map((each) => [keyOf(each.metric, each.where), each.figure]));
  indexes.set(findings, index);
  return index.get(keyOf(metric, where));
}

/**
 * The figures that are narrowed by this key alone, by its value.
 * @param {Derived} reading
 * @param {string} key
 */
export const splitBy = ({ findings }, key) =>
  Map.groupBy(
    findings.filter(({ where }) => Object.keys(where).join() === key),
    ({ where }) => where[key] ?? "",
  );

/** @param {Finding[]} found */
const byMetric = (found) =>
  Object.fromEntries(found.flatMap(({ metric, figure }) => (figure ? [[metric, figure]] : [])));

/**
 * @param {Derived} reading
 * @returns {Projections}
 */
export function projections(reading) {
  const agents = [...splitBy(reading, "agent")].map(([agent, found]) => [agent, byMetric(found)]);
  const rows = [...splitBy(reading, "row")].map(([row, [{ figure }]]) => [row, figure]);
  return {
    figures: byMetric(reading.findings.filter(({ where }) => Object.keys(where).length === 0)),
    ...(agents.length > 0 && { byAgent: Object.fromEntries(agents) }),
    ...(rows.length > 0 && { byRow: Object.fromEntries(rows) }),
  };
}

/**
 * @param {Projections} projected
 * @returns {Finding[]}
 */
export const fromProjections = ({ figures, byAgent = {}, byRow = {} }) => [
  ...asFindings(figures),
  ...Object.entries(byAgent).flatMap(([agent, own]) => asFindings(own, { agent })),
  // A row's id starts with its metric's.
  ...Object.entries(byRow).map(([row, figure]) => ({ metric: row.split("/")[0], where: { row }, figure })),
];
