// Writes refdist.comparison.v1. restore.js reads it back.

/** @import { Figure } from "../core/types.js" */
/** @import { Comparison } from "./comparison.js" */
/** @import { Pair } from "./matching.js" */
import { projections } from "../core/reading.js";
import { firstFigure, overallFigure } from "./matching.js";
import { sentence } from "./sentence.js";

/** @param {Comparison} comparison */
export function comparisonDocument(comparison) {
  const leads = new Set(comparison.lines.map(({ lead }) => lead));
  return {
    ...figuresPart(comparison),
    comparisons: comparison.pairs.map((pair) => ({
      metric: pair.metric.id,
      citation: pair.row?.citation,
      population: pair.row?.population,
      measuredAt: pair.row?.measuredAt,
      published: pair.row?.value,
      flags: pair.row?.flags,
      verdict: pair.verdict.word,
      sentence: sentence(pair),
      lead: leads.has(pair) || undefined,
      ...localPart(pair),
    })),
  };
}

/**
 * The same without what the site can derive again, so that it fits in a link.
 * @param {Comparison} comparison
 */
export function compactDocument(comparison) {
  const shown = new Set(comparison.lines.map(({ metric }) => metric));
  const needed = comparison.pairs.filter(({ row, metric }) => row && shown.has(metric));
  return { ...figuresPart(comparison), comparisons: needed.map(localPart) };
}

/** @param {Pair} pair */
function localPart({ row, local }) {
  return { id: row?.id, local: local?.value, localDetails: local && details(local) };
}

/** @param {Comparison} comparison */
function figuresPart(comparison) {
  const { lines, readings, totals, agents, period, filters, prices, cautions, whose, beside, order } =
    comparison;
  const shown = lines.map(({ metric }) => metric.id);
  const overall = shown.flatMap((id) => {
    const found = firstFigure(readings, (reading) => overallFigure(reading, id));
    return found ? [{ id, figure: found.local }] : [];
  });
  /** @type {Record<string, Record<string, number>>} */
  const byAgent = {};
  for (const [agent, figures] of readings.flatMap((each) =>
    Object.entries(projections(each).byAgent ?? {}),
  )) {
    for (const id of shown.filter((each) => Object.hasOwn(figures, each))) {
      byAgent[agent] = { [id]: figures[id].value, ...byAgent[agent] };
    }
  }
  return {
    schema: "refdist.comparison.v1",
    figures: Object.fromEntries(overall.map(({ id, figure }) => [id, figure.value])),
    details: Object.fromEntries(overall.map(({ id, figure }) => [id, details(figure)])),
    byAgent,
    totals,
    agents,
    period,
    filters,
    prices,
    beside,
    order: order === "difference" ? order : undefined,
    cautioned: cautions.length > 0 || undefined,
    cautions: cautions.length ? cautions : undefined,
    example: whose === "example" || undefined,
  };
}

/** @param {Figure} figure */
function details({ value, ...known }) {
  return Object.values(known).some((detail) => detail !== undefined) ? known : undefined;
}
