// Like with like: which of the reader's figures belongs beside which published one.

/** @import { Catalog, Figure, Line, Reading, Row } from "../core/types.js" */
import { verdictOf } from "./verdict.js";

/**
 * A metric may well be called "constructor".
 * @template T
 * @param {Record<string, T> | undefined} record
 * @param {string} key
 */
export const own = (record, key) => (record && Object.hasOwn(record, key) ? record[key] : undefined);

/**
 * @param {Reading} reading
 * @param {string} metric
 * @returns {Figure | undefined}
 */
export function overallFigure(reading, metric) {
  const figure = own(reading.figures, metric);
  return figure && { agents: reading.agents, ...figure };
}

/**
 * @param {Reading} reading
 * @param {Row} row
 * @returns {Figure | undefined}
 */
export function figureForRow(reading, row) {
  const { agent, idleSeconds } = row.scope;
  const overall = overallFigure(reading, row.metric);
  const exact = own(reading.byRow, row.id);
  if (exact === null || (agent && reading.agents?.includes(agent) === false)) return undefined;
  if (exact) return { agents: reading.agents && agent ? [agent] : reading.agents, ...exact };
  if (idleSeconds) return undefined;
  if (!agent) return overall;
  const split = own(own(reading.byAgent, agent), row.metric);
  if (split) return { ...split, agents: [agent] };
  return overall?.agents && !overall.agents.includes(agent) ? undefined : overall;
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
 */
function bestForRow(readings, row) {
  const { agent } = row.scope;
  const pick = (/** @type {Reading} */ reading) => figureForRow(reading, row);
  const alike = agent ? readings.filter((reading) => pick(reading)?.agents?.join() === agent) : [];
  return firstFigure([...alike, ...readings], pick);
}

/**
 * @param {Catalog} catalog
 * @param {Reading[]} readings In order of precedence.
 * @param {string} [only] A metric id.
 * @returns {Line[]}
 */
export function compare(catalog, readings, only) {
  /** @type {Map<string, Row[]>} */
  const rows = new Map(catalog.metrics.map(({ id }) => [id, []]));
  for (const row of catalog.rows) rows.get(row.metric)?.push(row);

  const known = catalog.metrics
    .filter(({ id }) => !only || id === only)
    .flatMap((metric) => {
      const published = rows.get(metric.id) ?? [];
      return (published.length ? published : [undefined]).map((row) => {
        const found = row
          ? bestForRow(readings, row)
          : firstFigure(readings, (each) => overallFigure(each, metric.id));
        return { metric, row, ...found, verdict: verdictOf(row, found?.local.value) };
      });
    });
  const unknown = readings.flatMap((from) =>
    (from.unknown ?? []).map((name) => ({
      unknown: name,
      from,
      local: name.value === undefined ? undefined : { value: name.value },
      verdict: verdictOf(undefined, name.value),
    })),
  );
  return [...known, ...unknown];
}
