// The verdict. It is derived here and nowhere else; sentence.js puts it into words.

/** @import { Percentile, Row, Statistic, Unit } from "../core/types.js" */
import { formatValue } from "../core/format.js";

/**
 * @typedef {object} Verdict
 * @property {"no-reference" | "unmeasured" | "within" | "outside" | "differs"} word
 * @property {number} extraDigits How many more than usual keep the figure apart from the percentiles.
 * @property {number} [gap] The reader's figure less the published one; 0 where they show the same.
 * @property {SpreadPosition} [place] Only where a spread was published.
 * @property {[low: number | null, high: number | null]} [between] The published ranks on either side of the figure,
 *   or the first and the last that it equals. Null is beyond them all.
 */

/**
 * Where a figure lies among the published percentiles. It never interpolates.
 * @typedef {object} SpreadPosition
 * @property {Percentile[]} spread Its two ends.
 * @property {Percentile[]} on
 * @property {Percentile} [below] The nearest one below the figure.
 * @property {Percentile} [above]
 */

const MAX_EXTRA_DIGITS = 17;

/**
 * @param {Row | undefined} row
 * @param {number | null | undefined} local
 * @param {Unit} unit
 * @param {Statistic} [statistic] That of `local`.
 * @returns {Verdict}
 */
export function verdictOf(row, local, unit, statistic) {
  if (!row) return { word: "no-reference", extraDigits: 0 };
  if (typeof local !== "number") return { word: "unmeasured", extraDigits: 0 };
  const extraDigits = digitsToTellApart(local, row, unit);
  const gap = gapBetween(local, row.value, unit, extraDigits);
  // A mean or a pooled share is no call or session, so it has no rank among them.
  const position = statistic === "median" || row.over ? ranksAround(local, row) : {};
  if (!row.spread) return { word: "differs", extraDigits, gap, ...position };

  const place = {
    spread: row.percentiles.filter(([rank]) => row.spread?.includes(rank)),
    on: row.percentiles.filter(([, value]) => value === local),
    below: row.percentiles.findLast(([, value]) => value < local),
    above: row.percentiles.find(([, value]) => value > local),
  };
  const [[, low], [, high]] = place.spread;
  return { word: low <= local && local <= high ? "within" : "outside", extraDigits, gap, place, ...position };
}

/**
 * @param {number} local
 * @param {Row} row
 * @returns {Pick<Verdict, "between">}
 */
function ranksAround(local, row) {
  const published = row.quantiles ?? row.percentiles;
  if (published.every(([rank]) => rank === 50)) return {};
  const on = published.filter(([, value]) => value === local);
  const low = on[0] ?? published.findLast(([, value]) => value < local);
  const high = on.at(-1) ?? published.find(([, value]) => value > local);
  return { between: [low?.[0] ?? null, high?.[0] ?? null] };
}

/**
 * @param {number} local
 * @param {Row} row
 * @param {Unit} unit
 */
function digitsToTellApart(local, row, unit) {
  // Without a spread, the verdict does not depend on which side of the median the figure lies.
  if (row.percentiles.every(([rank]) => rank === 50)) return 0;
  const others = row.percentiles.map(([, value]) => value).filter((value) => value !== local);
  let extra = 0;
  while (extra < MAX_EXTRA_DIGITS && others.some((value) => lookEqual(local, value, unit, extra))) extra += 1;
  return extra;
}

/**
 * @param {number} one
 * @param {number} other
 * @param {Unit} unit
 * @param {number} extra
 */
function lookEqual(one, other, unit, extra) {
  return formatValue(one, unit, extra) === formatValue(other, unit, extra);
}

/**
 * @param {number} local
 * @param {number} published
 * @param {Unit} unit
 * @param {number} extra
 */
function gapBetween(local, published, unit, extra) {
  // The gap gets no more decimals than the larger figure is shown with.
  const shownDecimals = 3 + extra - Math.floor(Math.log10(Math.max(local, published)));
  const decimals = unit === "share" ? 12 + extra : Math.min(100, Math.max(0, shownDecimals));
  const size = Number(Math.abs(local - published).toFixed(decimals));
  const isHidden = lookEqual(local, published, unit, extra) || formatValue(size, unit, extra).startsWith("<");
  return isHidden || !size ? 0 : size * Math.sign(local - published);
}
