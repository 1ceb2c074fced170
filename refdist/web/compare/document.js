// Writes refdist.comparison.v1. restore.js reads it back.

import { sentences } from "../core/notice.js";
/** @import { Reading } from "../core/reading.js" */
/** @import { Figure } from "../core/types.js" */
/** @import { Comparison } from "./comparison.js" */
/** @import { Pair } from "./matching.js" */
import { projections } from "../core/reading.js";
import { cellsOf } from "./cells.js";
import { cautionsAt } from "./earlier.js";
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
      earlier: pair.earlier?.value,
      change: cellsOf(pair).change || undefined,
    })),
  };
}

/**
 * The same without what the site can derive again, so that it fits in a link.
 * @param {Comparison} comparison
 */
export function compactDocument(comparison) {
  return { ...figuresPart(comparison), comparisons: shownRows(comparison).map(localPart) };
}

/** @param {Comparison} comparison */
function shownRows({ lines, pairs }) {
  const shown = new Set(lines.map(({ metric }) => metric));
  return pairs.filter(({ row, metric }) => row && shown.has(metric));
}

/** @param {Pair} pair */
function localPart({ row, local }) {
  return { id: row?.id, local: local?.value, localDetails: local && details(local) };
}

/** @param {Comparison} comparison */
function figuresPart(comparison) {
  const { readings, totals, agents, period, filters, prices, ownCautions, whose, beside, order } = comparison;
  return {
    schema: "refdist.comparison.v1",
    ...figuresOf(readings, comparison.lines),
    totals,
    agents,
    period,
    filters,
    prices,
    beside,
    order: order === "difference" ? order : undefined,
    cautioned: ownCautions.length > 0 || undefined,
    cautions: ownCautions.length ? ownCautions : undefined,
    example: whose === "example" || undefined,
    previous: previousPart(comparison),
  };
}

/**
 * The earlier period, in the fields of the document itself.
 * @param {Comparison} comparison
 */
function previousPart(comparison) {
  const { alongside, earlier, lines, now } = comparison;
  const readings = [...alongside.values()];
  if (readings.length === 0) return undefined;
  const [{ period, filters }] = readings;
  const agents = readings.every((each) => each.agents) ? readings.flatMap((each) => each.agents ?? []) : [];
  const cautions = sentences(readings.flatMap((reading) => cautionsAt(reading, now)));
  return {
    ...figuresOf(
      readings,
      lines.filter(({ from }) => alongside.has(from)),
    ),
    period,
    ...earlier,
    agents: agents.length ? [...new Set(agents)] : undefined,
    filters,
    cautions: cautions.length ? cautions : undefined,
    comparisons: earlier
      ? shownRows(comparison).map((pair) => localPart({ ...pair, local: pair.earlier }))
      : [],
  };
}

/**
 * @param {Reading[]} readings
 * @param {Comparison["lines"]} lines
 */
function figuresOf(readings, lines) {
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
    figures: Object.fromEntries(overall.map(({ id, figure }) => [id, figure.value])),
    details: Object.fromEntries(overall.map(({ id, figure }) => [id, details(figure)])),
    byAgent,
  };
}

/** @param {Figure} figure */
function details({ value, ...known }) {
  return Object.values(known).some((detail) => detail !== undefined) ? known : undefined;
}
