// Writes refdist.comparison.v1. restore.js reads it back.

import { figureAt, splitBy } from "../core/reading.js";
/** @import { Catalog, Figure } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { Pair } from "./matching.js" */
import { firstFigure, overallFigure } from "./matching.js";
import { sentence } from "./sentence.js";

/**
 * @param {Catalog} catalog
 * @param {Reading[]} readings
 * @param {Pair[]} pairs
 */
export function comparisonDocument(catalog, readings, pairs) {
  return {
    ...figuresPart(catalog, readings),
    comparisons: pairs.map((pair) => ({
      metric: pair.metric?.id ?? null,
      citation: pair.row?.citation,
      population: pair.row?.population,
      measuredAt: pair.row?.measuredAt,
      published: pair.row?.value,
      flags: pair.row?.flags,
      verdict: pair.verdict.word,
      sentence: sentence(pair),
      ...localPart(pair),
    })),
  };
}

/**
 * The same without what the site can derive again, so that it fits in a link.
 * @param {Catalog} catalog
 * @param {Reading[]} readings
 * @param {Pair[]} pairs
 */
export function compactDocument(catalog, readings, pairs) {
  const measured = new Set(pairs.filter((pair) => pair.local).map((pair) => pair.metric));
  const part = figuresPart(catalog, readings);
  const needed = pairs.filter(
    ({ row, metric }) => row && (measured.has(metric) || Object.hasOwn(part.figures, row.metric)),
  );
  return { ...part, comparisons: needed.map(localPart) };
}

/** @param {Pair} pair */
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
  const agents = new Set(readings.flatMap((reading) => [...splitBy(reading, "agent").keys()]));
  const split = [...agents].map((agent) => ({
    agent,
    found: collect((reading, id) => figureAt(reading, id, { agent }) ?? undefined),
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
function details({ value, ...known }) {
  return Object.values(known).some((detail) => detail !== undefined) ? known : undefined;
}
