// The statements of a text, each with the metric that it names.

import { otherCurrencyIn } from "../currencies.js";
import { runsIntoErrorCell } from "../error-cells.js";
import { readQuantity } from "../quantity.js";
import { splitRemarks } from "../remarks.js";
import { splitRate } from "../unit-words.js";
import { statementsFromJson } from "./from-json.js";
import { statementsFromLines } from "./from-lines.js";
import { metricFinder, nearMissFinder } from "./names.js";
import { formsOf } from "./qualifiers.js";
import { looksNumeric } from "./statement.js";

/** @import { Catalog, Metric, Unit } from "../../core/types.js" */
/** @import { Statement } from "./statement.js" */
/** @import { Problem } from "../quantity.js" */
/** @import { Qualified } from "./qualifiers.js" */

/**
 * @typedef {object} Naming
 * @property {Metric} [metric]
 * @property {string} [statistic]
 * @property {string} [per] The rate in its column's heading.
 * @property {string} [bareName] An unknown name, less any statistic or unit.
 * @property {boolean} [isMisspelt] See `nearMissFinder`.
 * @property {boolean} [isRelated]
 */
/** @typedef {Statement & Naming} Named */

const MAX_NAME_LENGTH = 200;
/** @type {Unit[]} */
const UNITS = ["count", "share", "ratio", "tokens", "seconds", "usd"];

/**
 * @param {Qualified & {metrics: Metric[]}} form
 * @returns {Problem | undefined} Why the value under this name is not the metric's figure.
 */
function doubtAbout({ name, unit, other, metrics }) {
  if (metrics.length > 1) return { code: "nameShared", name, ids: metrics.map(({ id }) => id) };
  if (other) return { code: "otherStatistic", statistic: other };
  const measures = [metrics[0], ...UNITS.map((each) => ({ unit: each }))];
  if (!unit || measures.some((measure) => "value" in readQuantity(`1 ${unit}`, measure))) return undefined;
  return otherCurrencyIn(unit)
    ? { code: "nameHasCurrency", currency: unit }
    : { code: "nameHasRemark", remark: unit };
}

/**
 * @param {string} text
 * @param {Catalog} catalog
 * @returns {Named[]} In the order of their lines.
 */
export function namedStatements(text, catalog) {
  const find = metricFinder(catalog.metrics);
  const nearMiss = nearMissFinder(catalog.metrics);
  /** @type {Map<string, (Qualified & {metrics: Metric[]}) | undefined>} A table repeats its names on every row. */
  const resolved = new Map();
  /** @param {string} written */
  const resolve = (written) => {
    if (!resolved.has(written) && written.length <= MAX_NAME_LENGTH && !runsIntoErrorCell(written)) {
      const forms = formsOf(written).map((form) => ({ ...form, metrics: find(form.name) }));
      resolved.set(
        written,
        forms.find(({ metrics }) => metrics.length > 0),
      );
    }
    return resolved.get(written);
  };
  /**
   * @param {Statement} statement
   * @returns {Named}
   */
  const withoutMetric = (statement) => {
    // In "input tokens", the last word is part of the name.
    const bareName =
      formsOf(statement.name.slice(0, MAX_NAME_LENGTH)).findLast(({ unit }) => unit !== "tokens")?.name ??
      statement.name;
    const named = { ...statement, bareName, ...nearMiss(bareName) };
    // Replacing these names by a metric's title would hide what is wrong with the value.
    const currency = looksNumeric(statement.text) && otherCurrencyIn(bareName);
    if (currency) return { ...named, problem: { code: "nameHasCurrency", currency } };
    return runsIntoErrorCell(bareName) ? { ...named, problem: { code: "numberAfterErrorCell" } } : named;
  };
  const isMetric = (/** @type {string} */ name) => resolve(name) !== undefined;
  /**
   * @param {Statement} statement
   * @returns {Named}
   */
  const withMetric = (statement) => {
    const form = resolve(statement.name);
    if (!form) return withoutMetric(statement);
    const { metrics, unit, statistic } = form;
    const { rest: headed, per } = splitRate(statement.unit ?? "");
    const units = [...new Set([unit, headed].filter(Boolean))];
    // A unit in the name wins over a heading's. A mere remark, as in "Session length (median)", joins it.
    const both = unit && splitRemarks(`1 ${unit}`).core === "1" ? units.join(" ") : units[0];
    return {
      ...statement,
      metric: metrics[0],
      unit: both,
      per,
      statistic,
      problem: doubtAbout(form) ?? statement.problem,
    };
  };
  const { statements, outside } = statementsFromJson(text, isMetric);
  return [...statements, ...statementsFromLines(outside, isMetric)]
    .map(withMetric)
    .sort((one, other) => one.line - other.line);
}
