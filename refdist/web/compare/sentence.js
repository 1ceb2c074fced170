// A verdict as one sentence, the same on the page and in every export.

/** @import { Percentile, Unit } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
/** @import { SpreadPosition } from "./verdict.js" */
import { formatValue } from "../core/format.js";

/**
 * The reader's side, and what follows it.
 * @param {Pair} pair
 * @returns {[here: string, rest: string]}
 */
export function sentenceParts({ metric, row, local, verdict }) {
  const { word, extraDigits, gap, place } = verdict;
  const show = (/** @type {number} */ value) => formatValue(value, metric.unit, extraDigits);
  const here = local
    ? `${local.estimate ? "An estimated " : ""}${show(local.value)} here`
    : "Not measured here";
  if (!row) return [here, "; no published figure covers this metric."];

  const published = `; ${show(row.value)} (${row.kind}) across ${row.population} (${row.citation}, ${row.measured})`;
  if (gap === undefined) return [here, `${published}.`];
  if (!place) return [here, `${published}: ${gapInWords(gap, metric.unit, show)}.`];
  const { ranks, ends } = spreadInWords(place, show);
  const spread = `${ranks} of its ${row.over ?? metric.over ?? "observation"}s (${ends})`;
  return [here, `${published}: ${word} ${spread}, ${placeInWords(place, show)}.`];
}

/** @param {Pair} pair */
export const sentence = (pair) => sentenceParts(pair).join("");

/**
 * @param {SpreadPosition} place
 * @param {(value: number) => string} show
 */
export const spreadInWords = ({ spread }, show) => ({
  ranks: spread.map(([rank]) => `P${rank}`).join(" to "),
  ends: spread.map(([, value]) => show(value)).join(" to "),
});

/**
 * @param {number} gap
 * @param {Unit} unit
 * @param {(value: number) => string} show
 */
function gapInWords(gap, unit, show) {
  if (!gap) return "the same, to the precision shown";
  const [size, direction] = [show(Math.abs(gap)), gap > 0 ? "more" : "less"];
  if (unit === "share") return `${size.slice(0, -1)} point${size === "1%" ? "" : "s"} ${direction}`;
  // "2× more" would read as a multiple.
  return `${size.replace("×", "")} ${direction}`;
}

/**
 * @param {SpreadPosition} place
 * @param {(value: number) => string} show
 */
function placeInWords({ on, below, above }, show) {
  if (on.length) return `exactly on ${on.map(([rank]) => `P${rank}`).join(" and ")}`;
  const named = (/** @type {Percentile | undefined} */ each) => each && `P${each[0]} (${show(each[1])})`;
  if (below && above) return `between ${named(below)} and ${named(above)}`;
  return below
    ? `above ${named(below)}, the last one published`
    : `below ${named(above)}, the first one published`;
}
