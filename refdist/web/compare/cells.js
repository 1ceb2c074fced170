// The short texts of a profile, the same on the page, in the summary and in the image.

/** @import { Reading, Totals } from "../core/reading.js" */
/** @import { Catalog, Unit } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
import { shortMonth, spellPeriod } from "../core/age.js";
import { agentName } from "../core/catalog.js";
import { counted, formatNumber, formatValue } from "../core/format.js";

/**
 * A line's title already says "tokens".
 * @param {number} value
 * @param {Unit} unit
 */
export const shortValue = (value, unit, extraDigits = 0) =>
  formatValue(value, unit === "tokens" ? "count" : unit, extraDigits);

/**
 * `published` must never be shown without `across`.
 * @param {Pair} pair
 */
export function cellsOf(pair) {
  const { metric, row, local, verdict } = pair;
  return {
    local: local ? shortValue(local.value, metric.unit, verdict.extraDigits) : "",
    published: row ? shortValue(row.value, metric.unit, verdict.extraDigits) : "",
    across: row
      ? `${row.statistic ?? ""} across ${row.population}`.trim()
      : "Nothing is published for this metric.",
    publication: row ? `${row.publication}, ${shortMonth(row.measuredAt)}` : "",
    difference: differenceOf(pair),
  };
}

/**
 * In points for a share, and as a factor otherwise.
 * @param {Pair} pair
 */
function differenceOf({ metric, row, local, verdict: { gap } }) {
  if (!row || !local || gap === undefined) return "";
  if (gap === 0) return "same";
  const size = `${gap > 0 ? "+" : "−"}${shortValue(Math.abs(gap), metric.unit)}`;
  if (metric.unit === "share") return size.replace("%", /^.1%/.test(size) ? " point" : " points");
  if (row.value === 0) return size;
  const factor = local.value / row.value;
  // Near 1, two digits would show a difference as none.
  const digits = [2, 3, 4].find((count) => Number(factor.toPrecision(count)) !== 1);
  if (!digits) return size;
  return `${formatNumber(factor >= 100 ? Math.round(factor) : Number(factor.toPrecision(digits)), 1)}×`;
}

/**
 * "Claude Code logs, 19 Jan to 16 Feb 2026".
 * @param {Reading} reading
 * @param {Catalog} catalog
 */
export function headingOf({ format, label, agents = [], period }, catalog) {
  const names = agents.map((id) => agentName(catalog, id));
  const listed = [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
  const what = format === "logs" && listed ? `${listed} logs` : label;
  return period ? `${what}, ${spellPeriod(period)}` : what;
}

/** @param {number} count */
export function rounded(count) {
  const power = Math.min(4, Math.floor(Math.log10(Number(count.toPrecision(3))) / 3));
  return power < 2
    ? formatNumber(count)
    : `${Number((count / 1000 ** power).toPrecision(3))}${"  MBT"[power]}`;
}

/** @param {number} usd A sum of many calls, so cents are enough. */
export const dollars = (usd) =>
  usd > 0 && usd < 0.005 ? "<$0.01" : formatValue(Number(usd.toFixed(2)), "usd", 2);

/**
 * "40 sessions, 3,940 calls, 361M prompt tokens, $312.40 at list prices".
 * @param {Totals} totals
 */
export const totalsInWords = ({ sessions, calls, promptTokens, costUsd }) =>
  [
    sessions && counted(sessions, "session"),
    calls && counted(calls, "call"),
    promptTokens && `${rounded(promptTokens)} prompt tokens`,
    costUsd && `${dollars(costUsd)} at list prices`,
  ]
    .filter(Boolean)
    .join(", ");
