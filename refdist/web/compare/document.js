// Writes refdist.comparison.v1. restore.js reads it back.

import { notice, sentences, worded } from "../core/notice.js";
/** @import { Reading } from "../core/reading.js" */
/** @import { Figure } from "../core/types.js" */
/** @import { Comparison } from "./comparison.js" */
/** @import { Pair } from "./matching.js" */
import { projections } from "../core/reading.js";
import { cellsOf } from "./cells.js";
import { cautionsAt } from "./earlier.js";
import { toFragment } from "./link.js";
import { isAgentsOwn } from "./marks.js";
import { firstFigure, overallFigure } from "./matching.js";
import { sentence } from "./sentence.js";

const LINK_LENGTH = 4000;
const LINK_DIGITS = 6;

/** @param {Comparison} comparison */
export function comparisonDocument(comparison) {
  const leads = new Set(comparison.lines.map(({ lead }) => lead));
  return {
    ...figuresPart(comparison, shownRows(comparison)),
    comparisons: comparison.pairs.map((pair) => ({
      metric: pair.metric.id,
      citation: pair.row?.citation,
      population: pair.row?.population,
      measuredAt: pair.row?.measuredAt,
      published: pair.row?.value,
      flags: pair.row?.flags,
      verdict: pair.verdict.word,
      between: pair.verdict.between,
      sentence: sentence(pair),
      lead: leads.has(pair) || undefined,
      inBar: comparison.inBars.includes(pair) || undefined,
      ...localPart(pair),
      earlier: pair.earlier?.value,
      change: cellsOf(pair).change || undefined,
    })),
  };
}

/**
 * What fits in a link: nothing that the site can derive again and, unless it is of one metric, only the rows
 * that lead or are in a bar.
 * @param {Comparison} comparison
 */
export function compactDocument(comparison) {
  const { lines, only, inBars } = comparison;
  const leads = lines.map(({ lead }) => lead).filter(({ row }) => row);
  const carried = only ? shownRows(comparison) : [...new Set([...leads, ...inBars])];
  const document = { ...figuresPart(comparison, carried), comparisons: carried.map(localPart) };
  if (only) return document;
  // Of the earlier period, only the values show.
  const previous = document.previous && {
    ...document.previous,
    details: undefined,
    byAgent: undefined,
    comparisons: document.previous.comparisons.map(({ id, local }) => ({ id, local })),
    leadsOnly: true,
  };
  // Without its agent's figure, a line of several agents' use would pass for recounted.
  /** @type {Record<string, Record<string, number | undefined>>} */
  const byAgent = {};
  for (const { metric, row, local, from } of carried.filter(isAgentsOwn)) {
    const agent = String(row?.scope.agent);
    if (from?.agents?.length !== 1) byAgent[agent] = { ...byAgent[agent], [metric.id]: local?.value };
  }
  return abridged({ ...document, byAgent, previous, leadsOnly: true }, carried);
}

/**
 * A link short enough for a chat. Where the whole does not fit, it says what it lacks.
 * @param {string} page
 * @param {Comparison} comparison
 */
export async function linkTo(page, comparison) {
  /** @type {Record<string, any>} */
  const whole = compactDocument(comparison);
  const lean = abridged(whole, comparison.pairs);
  const { previous, cautions = [] } = whole;
  const noEarlier = previous ? [worded(notice("earlierNotInLink"))] : [];
  const noCautions = cautions.length ? [worded(notice("cautionsNotInLink", { count: cautions.length }))] : [];
  const attempts = [
    { document: whole, lacking: [] },
    { document: lean, lacking: [] },
    { document: { ...lean, previous: undefined, cautions: [...noEarlier, ...cautions] }, lacking: noEarlier },
    {
      document: { ...lean, previous: undefined, cautions: [...noEarlier, ...noCautions] },
      lacking: [...noEarlier, ...noCautions],
    },
  ];
  const links = await Promise.all(
    attempts.map(async ({ document, lacking }) => ({ link: page + (await toFragment(document)), lacking })),
  );
  return links.find(({ link }) => link.length < LINK_LENGTH) ?? links[0];
}

/**
 * Without the reader's own percentiles, and rounded wherever no verdict turns on it.
 * @param {object} document
 * @param {Pair[]} pairs
 * @returns {object}
 */
function abridged(document, pairs) {
  const round = (/** @type {number} */ value) =>
    Number.isInteger(value) ? value : Number(value.toPrecision(LINK_DIGITS));
  const exact = pairs.flatMap(({ row, local }) => {
    if (!row || !local) return [];
    const published = [row.value, ...(row.quantiles ?? row.percentiles).map(([, value]) => value)];
    return published.map(round).includes(round(local.value)) ? local.value : [];
  });
  return JSON.parse(JSON.stringify(document), (name, value) => {
    if (name === "percentiles") return undefined;
    return typeof value === "number" && !exact.includes(value) ? round(value) : value;
  });
}

/** @param {Comparison} comparison */
function shownRows({ measured, pairs }) {
  return pairs.filter(({ row, metric }) => row && measured.has(metric));
}

/** @param {Pair} pair */
function localPart({ row, local }) {
  return { id: row?.id, local: local?.value, localDetails: local && details(local) };
}

/**
 * @param {Comparison} comparison
 * @param {Pair[]} carried The rows whose earlier figures are kept.
 */
function figuresPart(comparison, carried) {
  const { readings, totals, agents, period, filters, prices, ownCautions, whose, beside, order } = comparison;
  return {
    schema: "refdist.comparison.v1",
    ...figuresOf(readings, [...comparison.lines, ...comparison.inBars]),
    totals,
    ...behindTotals(comparison, (reading) => reading),
    agents,
    period,
    filters,
    prices,
    study: comparison.study?.id,
    mainAgent: comparison.mainAgent,
    beside,
    order: order === "difference" ? order : undefined,
    cautioned: ownCautions.length > 0 || undefined,
    cautions: ownCautions.length ? ownCautions : undefined,
    example: whose === "example" || undefined,
    previous: previousPart(comparison, carried),
  };
}

/**
 * The earlier period, in the fields of the document itself.
 * @param {Comparison} comparison
 * @param {Pair[]} carried
 */
function previousPart(comparison, carried) {
  const { alongside, earlier, lines, inBars, now } = comparison;
  const readings = [...alongside.values()];
  if (readings.length === 0) return undefined;
  const [{ period, filters }] = readings;
  const agents = readings.every((each) => each.agents) ? readings.flatMap((each) => each.agents ?? []) : [];
  const cautions = sentences(readings.flatMap((reading) => cautionsAt(reading, now)));
  return {
    ...figuresOf(
      readings,
      [...lines, ...inBars].filter(({ from }) => from && alongside.has(from)),
    ),
    period,
    ...earlier,
    ...behindTotals(comparison, (reading) => alongside.get(reading)),
    agents: agents.length ? [...new Set(agents)] : undefined,
    filters,
    cautions: cautions.length ? cautions : undefined,
    comparisons: earlier ? carried.map((pair) => localPart({ ...pair, local: pair.earlier })) : [],
  };
}

/**
 * @param {Comparison} comparison
 * @param {(reading: Reading) => Reading | undefined} inPeriod
 */
function behindTotals({ readings, totals }, inPeriod) {
  const [totalled, divided] = [
    readings.find((reading) => reading.totals === totals),
    readings.find((reading) => reading.uncached),
  ].map((reading) => reading && inPeriod(reading));
  const { lowerBounds, costByModel, costGap } = /** @type {Partial<Reading>} */ (totalled ?? {});
  const uncached = divided?.uncached;
  const parts = Object.entries(uncached ?? {});
  return {
    lowerBounds: lowerBounds?.length ? lowerBounds : undefined,
    costByModel: Object.keys(costByModel ?? {}).length ? costByModel : undefined,
    costGap,
    uncached: uncached && Object.fromEntries(parts.map(([key, { tokens }]) => [key, tokens])),
    uncachedDetails: uncached && Object.fromEntries(parts.map(([key, { tokens, ...rest }]) => [key, rest])),
  };
}

/**
 * @param {Reading[]} readings
 * @param {Pick<Pair, "metric">[]} lines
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
