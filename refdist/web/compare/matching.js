// Like with like: which of the reader's figures belongs beside which published one.

/** @import { Catalog, Figure, Metric, Row } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
import { figureAt } from "../core/reading.js";
import { canApply } from "../core/scope.js";
import { verdictOf } from "./verdict.js";

/**
 * One of the reader's figures beside one published figure. Either may be missing.
 * @typedef {object} Pair
 * @property {Metric} metric
 * @property {Row} [row]
 * @property {Figure} [local]
 * @property {Figure} [earlier] The same figure for the earlier period; see earlier.js.
 * @property {Periods} [periods]
 * @property {Reading} [from] The reading that `local` was taken from.
 * @property {import("./verdict.js").Verdict} verdict
 */

/** @typedef {{earlier: Figure, now: Figure}} Periods What a change is taken from: the reader's own counting. */

/**
 * @param {Reading} reading
 * @param {string} metric
 * @returns {Figure | undefined}
 */
export function overallFigure(reading, metric) {
  const figure = figureAt(reading, metric);
  return figure ? { agents: reading.agents, ...figure } : undefined;
}

/**
 * @param {Reading} reading
 * @param {Row} row
 * @returns {Figure | undefined}
 */
export function figureForRow(reading, { id, metric, scope, over, otherSize }) {
  const { agent, idleSeconds } = scope;
  // A pooled team's row is made of its members' overall figures, so the reader's overall figure belongs beside it.
  const exact = over && !reading.leadsOnly ? undefined : figureAt(reading, metric, { row: id });
  if (exact === null || !canApply(scope) || (agent && reading.agents?.includes(agent) === false))
    return undefined;
  if (exact) return { agents: reading.agents && agent ? [agent] : reading.agents, ...exact };
  if (idleSeconds || otherSize) return undefined;
  const overall = overallFigure(reading, metric);
  if (!agent) return overall;
  const split = figureAt(reading, metric, { agent });
  if (split) return { ...split, agents: [agent] };
  return overall?.agents && !overall.agents.includes(agent) ? undefined : overall;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => (number | boolean)[]} steps Each breaks the ties of the one before; lower and false lead.
 */
export function sortedBy(items, steps) {
  return items
    .map((item) => ({ item, key: steps(item).map(Number) }))
    .sort((one, other) => one.key.map((step, at) => step - other.key[at]).find(Boolean) ?? 0)
    .map(({ item }) => item);
}

/**
 * Steps for `sortedBy` among one publication's sizes of prompt: the first input's, then that with most calls.
 * Some parts rest on fewer calls than others, so all are asked, and one size leads for every part.
 * @param {Pair} pair
 * @param {Reading[]} readings In order of precedence.
 * @param {Catalog} catalog
 */
export function standing({ row, from }, readings, { rows }) {
  if (!row || !from) return [1, 0, 0];
  const calls = rows
    .filter(({ citation, size }) => size && size === row.size && citation === row.citation)
    .map((each) => figureForRow(from, each)?.basis?.count ?? 0);
  return [0, readings.indexOf(from), -Math.max(0, ...calls)];
}

/**
 * The first reading that has a figure gives it. Figures are never added up.
 * @param {Reading[]} readings
 * @param {(reading: Reading) => Figure | undefined} pick
 */
export function firstFigure(readings, pick) {
  for (const from of readings) {
    const local = pick(from);
    if (local) return { local, from };
  }
  return undefined;
}

/**
 * In a row about one agent, a figure known to be that agent's alone goes before any other.
 * @param {Reading[]} readings
 * @param {Row} row
 * @param {string} [named] The agent of readings that do not know theirs.
 */
function bestForRow(readings, row, named) {
  const { agent } = row.scope;
  const pick = (/** @type {Reading} */ reading) =>
    figureForRow(named && !reading.agents ? { ...reading, agents: [named] } : reading, row);
  const alike = agent ? readings.filter((reading) => pick(reading)?.agents?.join() === agent) : [];
  return firstFigure([...alike, ...readings], pick);
}

/**
 * @param {Catalog} catalog
 * @param {Reading[]} readings In order of precedence.
 * @param {string} [only] A metric id.
 * @param {string} [agent] The one that the reader named.
 * @returns {Pair[]}
 */
export function compare(catalog, readings, only, agent) {
  /** @type {Map<string, Row[]>} */
  const rows = new Map(catalog.metrics.map(({ id }) => [id, []]));
  for (const row of catalog.rows) rows.get(row.metric)?.push(row);

  return catalog.metrics
    .filter(({ id }) => !only || id === only)
    .flatMap((metric) => {
      const published = rows.get(metric.id) ?? [];
      return (published.length ? published : [undefined]).map((row) => {
        const found = row
          ? bestForRow(readings, row, agent)
          : firstFigure(readings, (each) => overallFigure(each, metric.id));
        const verdict = verdictOf(row, found?.local.value, metric.unit, found?.local.statistic);
        return { metric, row, ...found, verdict };
      });
    });
}
