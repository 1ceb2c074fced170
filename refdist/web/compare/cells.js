// The short texts of a profile, the same on the page, in the summary and in the image.

/** @import { Reading, Totals } from "../core/reading.js" */
/** @import { Catalog, Figure, Metric, Unit } from "../core/types.js" */
/** @import { Pair, Periods } from "./matching.js" */
import { shortMonth, spellPeriod } from "../core/age.js";
import { agentName } from "../core/catalog.js";
import { compact, counted, formatNumber, formatValue } from "../core/format.js";
import { COST_GAPS } from "../core/reading.js";

/**
 * Two or three significant digits, unless a verdict needs more. A line's title already says "tokens".
 * @param {number} value
 * @param {Unit} unit
 */
export function shortValue(value, unit, extraDigits = 0) {
  const shownAs = unit === "tokens" ? "count" : unit;
  if (extraDigits || unit === "share" || (unit === "seconds" && value >= 600))
    return formatValue(value, shownAs, extraDigits);
  if (shownAs === "count" && value >= 10_000) return compact(value);
  // Tenths of a minute, which are shown as minutes.
  if (unit === "seconds" && value >= 120) return formatValue(Math.round(value / 6) * 6, unit);
  const isWhole = value >= (unit === "usd" ? 10 : 100);
  return formatValue(isWhole ? Math.round(value) : Number(value.toPrecision(value < 1 ? 2 : 3)), shownAs);
}

/** @param {Pair["verdict"]} verdict "P25 to P50", "above P90", or nothing. */
function positionInWords({ between }) {
  if (!between) return "";
  const [low, high] = between;
  if (low === null) return `below P${high}`;
  if (high === null) return `above P${low}`;
  return low === high ? `at P${low}` : `P${low} to P${high}`;
}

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
    difference:
      row && local && verdict.gap !== undefined
        ? differenceOf(local.value, row.value, metric.unit, verdict.gap)
        : "",
    position: positionInWords(verdict),
    ...changeOf(pair, verdict.extraDigits),
  };
}

/**
 * The earlier period's figure and the change since, in the reader's own counting. All are empty without one.
 * `ownNow` is where that change ends, if the figure beside the published one is counted otherwise,
 * and `ownStatistic` is its statistic if that is another too.
 * @param {{metric: Metric, local?: Figure, periods?: Periods}} figures A pair or a line.
 */
export function changeOf({ metric: { unit }, local, periods }, extraDigits = 0) {
  if (!local || !periods) return { earlier: "", change: "", ownNow: "", ownStatistic: "" };
  const [earlier, now, shown] = [periods.earlier, periods.now, local].map(({ value }) =>
    shortValue(value, unit, extraDigits),
  );
  const change = differenceOf(periods.now.value, periods.earlier.value, unit);
  const { statistic = "" } = periods.now;
  const ownStatistic = statistic === local.statistic ? "" : statistic;
  return { earlier, change, ownNow: now === shown ? "" : now, ownStatistic };
}

/**
 * "earlier 91%, change +2 points", or nothing.
 * @param {{earlier: string, change: string, ownNow?: string, ownStatistic?: string}} cells
 */
export function changeInWords({ earlier, change, ownNow, ownStatistic }) {
  const own = [ownNow, ownStatistic].filter(Boolean).join(" ");
  const from = ownNow ? `${own} by default counting, earlier ${earlier}` : `earlier ${earlier}`;
  return earlier && change
    ? `${from}, ${change === "same" ? "no change" : `change ${change}`}`
    : earlier && from;
}

/**
 * In points for a share, and as a factor otherwise.
 * @param {number} value
 * @param {number} base
 * @param {Unit} unit
 */
export function differenceOf(
  value,
  base,
  unit,
  gap = Number(value.toPrecision(12)) - Number(base.toPrecision(12)),
) {
  if (gap === 0) return "same";
  const amount = shortValue(Math.abs(gap), unit);
  const size = amount.startsWith("<") ? amount : `${gap > 0 ? "+" : "−"}${amount}`;
  if (unit === "share") return size.replace("%", /^.1%/.test(size) ? " point" : " points");
  if (base === 0) return size;
  const factor = value / base;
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
  const isFormat = (/** @type {string} */ id) =>
    catalog.agents.some((each) => each.id === id && each.anyAgent);
  const names = agents.filter((id) => !isFormat(id)).map((id) => agentName(catalog, id));
  const formats = agents.filter(isFormat).map((id) => agentName(catalog, id));
  const listed = [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
  const what = format === "logs" && listed ? [`${listed} logs`, ...formats].join(" and ") : label;
  return period ? `${what}, ${spellPeriod(period)}` : what;
}

/** @param {number} count */
export const rounded = (count) => (count < 999_500 ? formatNumber(count) : compact(count));

/** @param {number} usd A sum of many calls, so cents are enough. */
export const dollars = (usd) =>
  usd > 0 && usd < 0.005 ? "<$0.01" : formatValue(Number(usd.toFixed(2)), "usd", 2);

/** @param {(Totals | undefined)[]} periods What their dollars rest on. */
export function costBasis(...periods) {
  if (!periods.some((totals) => totals?.reportedUsd)) return "at list prices";
  const isAll = periods.every((totals) => totals?.reportedUsd === totals?.costUsd);
  return `${isAll ? "" : "at list prices or "}as the agent reported it`;
}

/**
 * "40 sessions, 3,940 calls, 361M prompt tokens, $312.40 at list prices".
 * @param {Pick<Reading, "totals" | "lowerBounds" | "costGap">} reading
 * @param {string} [unlistedModel] Text from the logs, so only for what is shown and never passed on.
 */
export function totalsInWords({ totals = {}, lowerBounds = [], costGap }, unlistedModel) {
  const { sessions, calls, promptTokens, costUsd, reportedUsd = 0 } = totals;
  const atLeast = (/** @type {unknown} */ isShort) => (isShort ? "at least " : "");
  const gap =
    costGap === "model" && unlistedModel
      ? `the price list lacks ${unlistedModel}`
      : costGap && COST_GAPS[costGap];
  const why = gap ? ` (${gap})` : "";
  const basis =
    reportedUsd && reportedUsd < Number(costUsd)
      ? `with ${dollars(reportedUsd)} of it as the agent reported it and the rest at list prices`
      : costBasis(totals);
  return [
    sessions && counted(sessions, "session"),
    calls && atLeast(lowerBounds.includes("calls")) + counted(calls, "call"),
    promptTokens && `${rounded(promptTokens)} prompt tokens`,
    costUsd || (costUsd === 0 && !why)
      ? `${atLeast(why || lowerBounds.includes("costUsd"))}${dollars(costUsd)} ${basis}${why}`
      : why && `cost unknown${why}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @type {[total: keyof Totals, label: string, show: (value: number) => string][]} */
const CHANGING_TOTALS = [
  ["sessions", "Sessions", formatNumber],
  ["calls", "Calls", formatNumber],
  ["promptTokens", "Prompt tokens", rounded],
  ["outputTokens", "Output tokens", rounded],
  ["costUsd", "Cost", dollars],
];

/**
 * The totals that both periods have in full.
 * @param {{totals: Totals, earlier?: {totals: Totals}, lowerBounds: (keyof Totals)[]}} comparison
 */
export const totalsChange = ({ totals, earlier, lowerBounds }) =>
  CHANGING_TOTALS.flatMap(([total, label, show]) => {
    const [now, then] = [totals[total], earlier?.totals[total]];
    if (!now || !then || lowerBounds.includes(total)) return [];
    const named = total === "costUsd" ? `${label} ${costBasis(totals, earlier?.totals)}` : label;
    return [{ label: named, now: show(now), earlier: show(then), change: differenceOf(now, then, "count") }];
  });
