// What qualifies a verdict, the same on the page and in every export.

/** @import { Reading } from "../core/reading.js" */
/** @import { Filter } from "../core/records.js" */
/** @import { Catalog, Figure, Metric, Row } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
import { agentName } from "../core/catalog.js";
import { counted, formatNumber, formatValue } from "../core/format.js";

export const FEW = 30;
export const POOLED = "one total divided by another";
export const NO_SPREAD = "No spread published.";
export const DIFFERS =
  "there is only the difference, because placing a figure takes a percentile on each side of the median";
export const NOT_MEASURED = "not measured";
export const LEFT_OUT = "By factor. Small samples, and counting that cannot be repeated, are left out.";
const NO_ROW_FITS = "The published figures are for other pauses or agents, or divide a prompt otherwise.";

/**
 * @param {Filter | undefined} filters
 * @param {Catalog} catalog
 */
export function filtersInWords(filters, catalog) {
  const { agent, model, from, to } = filters ?? {};
  const chosen = [
    agent && `of ${agentName(catalog, agent)}`,
    model && `with ${model}`,
    from && `from ${from}`,
    to && `up to ${to}`,
  ];
  return chosen.some(Boolean) ? `Filtered to calls ${chosen.filter(Boolean).join(" ")}.` : "";
}

/** @param {Figure} [figure] Earlier releases did not save a context report's whole, and counted it otherwise. */
export const isOutdated = (figure) => figure?.basis?.of === "context snapshot" && !figure.ofTokens;

/** @param {Pick<Pair, "row" | "local">} pair The row's size of prompt, if the reader's figure is known to share it. */
export const sizeOf = ({ row, local }) => (local?.basis && !isOutdated(local) && row?.size) || "";

/** @param {Pick<Pair, "metric" | "row" | "local" | "periods">} pair A change between periods is over all sizes. */
export const titleOf = (pair) =>
  [pair.metric.title, pair.row?.pause, !pair.periods && sizeOf(pair) && `at ${sizeOf(pair)}`]
    .filter(Boolean)
    .join(", ");

/** @param {(Figure | undefined)[]} figures The parts of one bar may rest on different sessions. */
export function estimateInWords(...figures) {
  const [sessions, leftOut] = /** @type {const} */ (["sessions", "leftOut"]).map((key) => {
    const counts = figures.flatMap((figure) => figure?.estimate?.[key] ?? []);
    return [...new Set([Math.min(...counts), Math.max(...counts)])]
      .map((count) => formatNumber(count))
      .join(" to ");
  });
  return `estimate from ${sessions} session${sessions === "1" ? "" : "s"} (${leftOut} left out)`;
}

/** @param {Figure} figure One that stands beside no row. */
export const noRowFits = (figure) =>
  figure.estimate ? `It is an ${estimateInWords(figure)}. ${NO_ROW_FITS}` : NO_ROW_FITS;

/** @param {Metric} metric */
export const isCost = ({ group }) => group === "Cost";

/** @param {Pick<Reading, "prices" | "totals">} reading */
export function pricesInWords({ prices, totals }) {
  if (!prices)
    return totals?.reportedUsd ? "Cost from logs is as the agent reported it, and may not be your bill." : "";
  const rest = totals?.reportedUsd ? " Where that list has no price, it is as the agent reported it." : "";
  return `Cost from logs is at standard list prices, not your bill (genai-prices ${prices.version}, ${prices.date}).${rest}`;
}

/**
 * What qualifies the reader's side of the pair.
 * @param {Pair} pair
 * @param {Catalog} catalog
 * @returns {string[]}
 */
export function ownRemarks({ metric, row, local, from }, catalog) {
  if (!local) return row ? whatItNeeds(row, catalog) : [];
  const show = (/** @type {number} */ value) => formatValue(value, metric.unit);
  const range = local.range?.map(show);
  const whose = from?.format === "example" ? "The example" : from?.shared ? "The shared figure" : "Yours";
  const lower = whose.toLowerCase();
  return [
    from?.format === "example" && "This figure is a made-up example.",
    row && kindRemark(local, row, lower),
    row && agentRemark(local, row, catalog, whose),
    range && range[0] !== range[1] && `Rounding in the input leaves ${range.join(" to ")} open.`,
    local.withUndecided !== undefined && `With the undecided rows, ${lower} is ${show(local.withUndecided)}.`,
    local.basis && basisRemark(local.basis, whose),
    local.unlike && `${whose} is not the same part: ${local.unlike}.`,
    local.estimate && `${whose} is an ${estimateInWords(local)}.`,
  ].filter((remark) => typeof remark === "string");
}

/**
 * What qualifies the verdict, for a place that does not list the row's percentiles.
 * @param {Pair} pair
 * @param {Catalog} catalog
 */
export function remarks(pair, catalog) {
  const { metric, row, local } = pair;
  return [
    ...ownRemarks(pair, catalog),
    ...(local && row && !row.spread ? [noSpreadRemark(row, metric)] : []),
  ];
}

/**
 * What qualifies the published side.
 * @param {Row} row
 */
export function publishedNotes(row) {
  return [row.counting && `Counted: ${row.counting}.`, row.note].filter((note) => typeof note === "string");
}

/**
 * @param {Row} row
 * @param {Catalog} catalog
 * @param {string} [subject]
 */
export function whatItNeeds({ scope, size }, catalog, subject = "This row") {
  if (size) return [`${subject} needs prompts of its own size, from logs or a context report.`];
  if (scope.idleSeconds)
    return [`${subject} needs a figure for its own pause, from logs or typed for that pause.`];
  return scope.agent ? [`${subject} needs a figure from ${agentName(catalog, scope.agent)}.`] : [];
}

/**
 * Says that the two statistics differ. Not for a pooled team's row: its median is of figures like the reader's.
 * @param {Figure} local
 * @param {Row} row
 * @param {string} whose
 */
function kindRemark({ statistic }, row, whose) {
  if (row.over || !statistic || !row.statistic || statistic === row.statistic) return undefined;
  const words = { pooled: POOLED, mean: "a mean", median: "a median" };
  return `The two differ in kind: ${whose} is ${words[statistic]}, the published one ${words[row.statistic]}.`;
}

/**
 * @param {Figure} local
 * @param {Row} row
 * @param {Catalog} catalog
 * @param {string} whose
 */
function agentRemark({ agents }, { scope }, catalog, whose) {
  if (!scope.agent || agents?.length === 1) return undefined;
  const covers = agents
    ? `combines ${agents.map((id) => agentName(catalog, id)).join(" and ")}`
    : "does not say which agent it is from";
  return `${whose} ${covers}; this row is ${agentName(catalog, scope.agent)} alone.`;
}

/** @param {{count: number, of: string}} basis @param {string} whose */
function basisRemark({ count, of }, whose) {
  return count < FEW
    ? `${whose} rests on only ${counted(count, of)}, which is few.`
    : `${whose} rests on ${counted(count, of)}.`;
}

/**
 * @param {Row} row
 * @param {Metric} metric
 */
function noSpreadRemark(row, { unit }) {
  const given = (row.quantiles ?? row.percentiles).filter(([rank]) => rank !== 50);
  if (!given.length && row.abstractOnly) return "Only the abstract was read, and it gives no spread.";
  if (!given.length) return row.fromNotes ? "The notes give no spread." : NO_SPREAD;
  const list = given.map(([rank, value]) => `P${rank} (${formatValue(value, unit)})`).join(", ");
  if (given.some(([rank]) => rank < 50) && given.some(([rank]) => rank > 50))
    return `What was read does not give both P10 and P90, only ${list}.`;
  return `Percentiles are published on one side only: ${list}.`;
}
