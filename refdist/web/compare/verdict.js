// The verdict and its sentence. They are derived here and nowhere else.

/** @import { Line, Metric, Row, Unit } from "../core/types.js" */
import { formatValue } from "../core/format.js";

const MAX_EXTRA_DIGITS = 17;

/**
 * @param {Row | undefined} row
 * @param {number | undefined} local
 * @returns {Line["verdict"]}
 */
export function verdictOf(row, local) {
  if (!row) return "no-reference";
  if (local === undefined) return "unmeasured";
  if (!row.spread) return "differs";
  const [low, high] = spreadValues(row);
  return low <= local && local <= high ? "within" : "outside";
}

/**
 * @param {Metric} metric
 * @param {Row | undefined} row
 * @param {number | undefined} local
 */
export function sentenceOf(metric, row, local) {
  const extra = row && local !== undefined ? digitsToTellApart(local, row, metric.unit) : 0;
  const show = (/** @type {number} */ value) => formatValue(value, metric.unit, extra);
  const here = local === undefined ? "Not measured here" : `${show(local)} here`;
  if (!row) return `${here}; no published figure covers this metric.`;

  const published = `${show(row.value)} (${row.kind}) across ${row.population} (${row.citation}, ${row.measured})`;
  if (local === undefined) return `${here}; ${published}.`;
  if (!row.spread) return `${here}; ${published}: ${difference(local, row.value, metric.unit, extra)}.`;

  const spread = `P${row.spread[0]} to P${row.spread[1]} of its ${metric.over ?? "observation"}s`;
  const ends = spreadValues(row).map(show).join(" to ");
  return `${here}; ${published}: ${verdictOf(row, local)} ${spread} (${ends}), ${place(local, row, show)}.`;
}

/** @param {Row} row */
function spreadValues(row) {
  return row.percentiles.filter(([rank]) => row.spread?.includes(rank)).map(([, value]) => value);
}

/**
 * How many further digits keep the figure from looking equal to a percentile that it is not on.
 * @param {number} local
 * @param {Row} row
 * @param {Unit} unit
 */
function digitsToTellApart(local, row, unit) {
  // A median that stands alone is only the value: nothing depends on the side.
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
  const [first, second] = [one, other].map((value) =>
    formatValue(value, unit, extra)
      .replace(/^120 s$/, "2 min")
      .replace(/^120 min$/, "2 h"),
  );
  return first === second;
}

/**
 * @param {number} local
 * @param {number} published
 * @param {Unit} unit
 * @param {number} extra
 */
function difference(local, published, unit, extra) {
  // No finer than the larger of the two is shown.
  const shownDecimals = 3 + extra - Math.floor(Math.log10(Math.max(local, published)));
  const decimals = unit === "share" ? 12 + extra : Math.min(100, Math.max(0, shownDecimals));
  const gap = Number(Math.abs(local - published).toFixed(decimals));
  const size = formatValue(gap, unit, extra);
  if (lookEqual(local, published, unit, extra) || !gap || size.startsWith("<"))
    return "the same, to the precision shown";
  const direction = local > published ? "more" : "less";
  if (unit === "share") return `${size.slice(0, -1)} point${size === "1%" ? "" : "s"} ${direction}`;
  // "2× more" would read as a multiple.
  return `${size.replace("×", "")} ${direction}`;
}

/**
 * Between which published percentiles the figure lies. It never interpolates.
 * @param {number} local
 * @param {Row} row
 * @param {(value: number) => string} show
 */
function place(local, row, show) {
  const on = row.percentiles.filter(([, value]) => value === local);
  if (on.length) return `exactly on ${on.map(([rank]) => `P${rank}`).join(" and ")}`;
  const [before, after] = [
    row.percentiles.findLast(([, value]) => value < local),
    row.percentiles.find(([, value]) => value > local),
  ].map((percentile) => percentile && `P${percentile[0]} (${show(percentile[1])})`);
  if (before && after) return `between ${before} and ${after}`;
  return before ? `above ${before}, the last one published` : `below ${after}, the first one published`;
}
