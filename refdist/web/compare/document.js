// Writes refdist.comparison.v1. read/comparison.js reads it back.

/** @import { Catalog, Figure, Line, Reading } from "../core/types.js" */
import { firstFigure, overallFigure, own } from "./matching.js";
import { sentence } from "./wording.js";

/**
 * @param {Catalog} catalog
 * @param {Reading[]} readings
 * @param {Line[]} lines
 */
export function comparisonDocument(catalog, readings, lines) {
  return {
    ...figuresPart(catalog, readings),
    comparisons: lines.map((line) => ({
      metric: line.metric?.id ?? null,
      citation: line.row?.citation,
      population: line.row?.population,
      measuredAt: line.row?.measuredAt,
      published: line.row?.value,
      flags: line.row?.flags,
      verdict: line.verdict,
      sentence: sentence(line),
      ...localPart(line),
    })),
  };
}

/**
 * The same without what the site can derive again, so that it fits in a link.
 * @param {Catalog} catalog
 * @param {Reading[]} readings
 * @param {Line[]} lines
 */
export function compactDocument(catalog, readings, lines) {
  const measured = new Set(lines.filter((line) => line.local).map((line) => line.metric));
  const part = figuresPart(catalog, readings);
  const needed = lines.filter(
    ({ row, metric }) => row && (measured.has(metric) || own(part.figures, row.metric) !== undefined),
  );
  return { ...part, comparisons: needed.map(localPart) };
}

/** @param {Line} line */
function localPart({ row, local }) {
  return { id: row?.id, local: local?.value, localDetails: local && details(local) };
}

/**
 * @param {Catalog} catalog
 * @param {Reading[]} readings
 */
function figuresPart(catalog, readings) {
  /** @param {(reading: Reading, metric: string) => Figure | undefined} pick */
  const collect = (pick) =>
    catalog.metrics.flatMap(({ id }) => {
      const found = firstFigure(readings, (reading) => pick(reading, id));
      return found ? [{ id, ...found }] : [];
    });
  /** @param {{id: string, local: Figure}[]} found */
  const values = (found) => Object.fromEntries(found.map(({ id, local }) => [id, local.value]));

  const overall = collect(overallFigure);
  const agents = new Set(readings.flatMap((reading) => Object.keys(reading.byAgent ?? {})));
  const split = [...agents].map((agent) => ({
    agent,
    found: collect((reading, id) => own(own(reading.byAgent, agent), id)),
  }));
  return {
    schema: "refdist.comparison.v1",
    figures: values(overall),
    details: Object.fromEntries(overall.map(({ id, local }) => [id, details(local)])),
    byAgent: Object.fromEntries(
      split.filter(({ found }) => found.length).map(({ agent, found }) => [agent, values(found)]),
    ),
    totals: readings.find(({ totals }) => totals && Object.keys(totals).length)?.totals ?? {},
    cautioned: readings.some(({ cautions }) => cautions?.length) || undefined,
    example: readings.some(({ format }) => format === "example") || undefined,
  };
}

/** @param {Figure} figure */
function details({ statistic, range, withUndecided, basis, percentiles, agents }) {
  const known = { statistic, range, withUndecided, basis, percentiles, agents };
  return Object.values(known).some((value) => value !== undefined) ? known : undefined;
}
