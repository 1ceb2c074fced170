// The entries of a text, each with the metric that it names, or the nearest to it.

import { otherCurrencyIn } from "../currencies.js";
import { runsIntoErrorCell } from "../error-cells.js";
import { readQuantity } from "../quantity.js";
import { splitRemarks } from "../remarks.js";
import { entriesFromJson } from "./from-json.js";
import { entriesFromLines } from "./from-lines.js";
import { metricFinder, nearestFinder } from "./names.js";
import { formsOf, notComparable } from "./qualifiers.js";
import { remembered } from "./remembered.js";

/** @import { Catalog, Metric, Unit } from "../../core/types.js" */
/** @import { Entry } from "./entry.js" */
/** @import { Nearness } from "./names.js" */
/** @import { Qualified } from "./qualifiers.js" */
/** @typedef {Entry & Nearness & {metric?: Metric, statistic?: string, bareName?: string}} Named */

const MAX_NAME_LENGTH = 200;
const AFTER_A_HOLE = "an error or n/a stands before this number. Keep only the name and the value.";
const inOtherCurrency = (/** @type {string} */ currency) =>
  `“${currency}” is another currency than US dollars.`;
/** @type {Unit[]} */
const UNITS = ["count", "share", "ratio", "tokens", "seconds", "usd"];

/**
 * The text's value in whichever unit it fits first.
 * @param {string} text
 */
export const valueInAnyUnit = (text) =>
  UNITS.map((unit) => readQuantity(text, unit)).find((quantity) => "value" in quantity)?.value;

/**
 * @param {Qualified & {metrics: Metric[]}} form
 * @returns {string | undefined} Why the value under this name is not the metric's figure.
 */
function doubtAbout({ name, unit, other, metrics }) {
  if (metrics.length > 1) {
    return `several metrics are called “${name}”. Write ${metrics.map(({ id }) => `\`${id}\``).join(" or ")}.`;
  }
  if (other) return notComparable(other);
  if (!unit || valueInAnyUnit(`1 ${unit}`) !== undefined) return undefined;
  return otherCurrencyIn(unit)
    ? inOtherCurrency(unit)
    : `“${unit}” beside the name may change its meaning. Leave it out, or give a unit.`;
}

/**
 * @param {string} text
 * @param {Catalog} catalog
 * @returns {Named[]} In the order of their lines.
 */
export function namedEntries(text, catalog) {
  const find = metricFinder(catalog.metrics);
  const nearestTo = nearestFinder(catalog.metrics);
  const resolve = remembered((written) =>
    written.length > MAX_NAME_LENGTH || runsIntoErrorCell(written)
      ? undefined
      : formsOf(written)
          .map((form) => ({ ...form, metrics: find(form.name) }))
          .find(({ metrics }) => metrics.length > 0),
  );
  const suggest = remembered((written) => {
    // In "input tokens", the last word is part of the name.
    const bareName =
      formsOf(written.slice(0, MAX_NAME_LENGTH)).findLast(({ unit }) => unit !== "tokens")?.name ?? written;
    const nearness = nearestTo(bareName);
    if (!nearness.nearest) return nearness;
    // A title put in this name's place would erase the cause for doubt.
    const currency = otherCurrencyIn(bareName);
    if (currency) return { ...nearness, problem: inOtherCurrency(currency) };
    return { ...nearness, ...(runsIntoErrorCell(bareName) ? { problem: AFTER_A_HOLE } : { bareName }) };
  });
  const isMetric = (/** @type {string} */ name) => resolve(name) !== undefined;
  /**
   * @param {Entry} entry
   * @returns {Named}
   */
  const withMetric = (entry) => {
    const form = resolve(entry.name);
    if (!form) return { ...entry, ...suggest(entry.name) };
    const { metrics, unit, statistic } = form;
    const units = [...new Set([unit, entry.unit].filter(Boolean))];
    // "Session length (median)" may stand under "minutes"; of two units, the name's is nearer.
    const both = unit && splitRemarks(`1 ${unit}`).core === "1" ? units.join(" ") : units[0];
    return {
      ...entry,
      metric: metrics[0],
      unit: both,
      statistic,
      problem: doubtAbout(form) ?? entry.problem,
    };
  };
  const { entries, outside } = entriesFromJson(text, isMetric);
  return [...entries, ...entriesFromLines(outside, isMetric)]
    .map(withMetric)
    .sort((one, other) => one.line - other.line);
}
