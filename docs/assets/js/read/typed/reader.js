// Figures that someone typed or copied by name. This is what text is when no tool wrote it.

import { formatValue } from "../../format.js";
import { readQuantity } from "../quantity.js";
import { looksNumeric, splitUnit } from "./entry.js";
import { entriesFromJson } from "./from-json.js";
import { entriesFromLines } from "./from-lines.js";
import { metricFinder, nearestMetric } from "./names.js";

/** @import { Catalog, Figure, Metric, Reading, Unit, UnknownName } from "../../types.js" */
/** @import { Quantity } from "../quantity.js" */
/** @import { Entry } from "./entry.js" */
/** @typedef {Entry & {metric?: Metric}} Named */

const TYPED = { format: "typed", label: "Typed figures" };
const MAX_CHARACTERS = 200_000;
const MAX_MESSAGES = 20;
const MAX_WORKINGS = 200;
/** With more strange lines than this and no known name, the text is some tool's output. */
const MAX_STRANGE_LINES = 5;
/** Shows every digit that was typed. */
const EXTRA_DIGITS = 6;
const DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d/;
const NOT_A_METRIC = /^(?:date|day|week|month|year|period|timestamp|version|id|totals?)$/i;
const NOT_RECOGNISED =
  "This is neither a list of figures nor output that refdist knows. Write one figure a line, such as " +
  "`cachedShare 95%`, or paste the whole output of `npx ccusage@latest monthly --by-agent --json`.";

/** @type {Unit[]} */
const UNITS = ["count", "share", "ratio", "tokens", "seconds", "usd"];

/**
 * @param {string} problem
 * @returns {Reading}
 */
export const refusal = (problem) => ({ ...TYPED, label: "Unread text", figures: {}, problems: [problem] });

/** @param {string} text */
const shortened = (text) => (text.length > 80 ? `${text.slice(0, 79)}…` : text);

/**
 * @param {string[]} messages
 * @param {number} most
 */
const atMost = (messages, most) =>
  messages.length > most ? [...messages.slice(0, most), `And ${messages.length - most} more.`] : messages;

/**
 * The text's value in whichever unit it fits first.
 * @param {string} text
 */
const valueInAnyUnit = (text) =>
  UNITS.map((unit) => readQuantity(text, unit)).find((quantity) => "value" in quantity)?.value;

/**
 * @param {string} text
 * @param {Catalog} catalog
 * @returns {Named[]} In the order of their lines.
 */
function namedEntries(text, catalog) {
  const find = metricFinder(catalog.metrics);
  /** @param {string} written */
  const resolve = (written) => {
    const metric = find(written);
    if (metric) return { metric };
    const { name, unit } = splitUnit(written);
    const withUnit = unit && find(name);
    return withUnit && valueInAnyUnit(`1 ${unit}`) !== undefined ? { metric: withUnit, unit } : undefined;
  };
  const isMetric = (/** @type {string} */ name) => name.length <= 200 && resolve(name) !== undefined;
  const { entries, outside } = entriesFromJson(text, isMetric);
  return [...entries, ...entriesFromLines(outside, isMetric)]
    .map((entry) => ({ ...entry, ...(isMetric(entry.name) && resolve(entry.name)) }))
    .sort((one, other) => one.line - other.line);
}

/**
 * A unit from a heading applies unless the value has its own: "4.2" under "min", but "90 s" anywhere.
 * @param {Entry} entry
 * @param {Unit} unit
 * @returns {{written: string, quantity: Quantity}}
 */
function readValue({ text, unit: heading, mark }, unit) {
  const alone = { written: text, quantity: readQuantity(text, unit, mark) };
  if (!heading || !looksNumeric(text)) return alone;
  const written = `${text} ${heading}`;
  const quantity = readQuantity(written, unit, mark);
  return "value" in quantity || /^[~≈\d., ]+$/.test(text) ? { written, quantity } : alone;
}

/**
 * @param {Named[]} entries
 * @param {Catalog} catalog
 * @returns {Reading}
 */
function readEntries(entries, catalog) {
  /** @type {Map<Metric, {line: number, value: number}[]>} */
  const given = new Map();
  /** @type {string[]} */
  const workings = [];
  /** @type {string[]} */
  const problems = [];
  /** @type {UnknownName[]} */
  const unknown = [];

  for (const entry of entries) {
    const { line, name, text, metric } = entry;
    if (entry.problem) {
      problems.push(`Line ${line}: ${entry.problem}`);
    } else if (metric) {
      const { written, quantity } = readValue(entry, metric.unit);
      if ("problem" in quantity) {
        problems.push(`Line ${line} (${metric.title}): ${quantity.problem}`);
      } else if ("blank" in quantity) {
        workings.push(`Line ${line}: no value, so unmeasured (${metric.title})`);
      } else {
        const shown = formatValue(quantity.value, metric.unit, EXTRA_DIGITS);
        workings.push(`Line ${line}: “${written}” read as ${shown} (${metric.title})`);
        if (!given.has(metric)) given.set(metric, []);
        given.get(metric)?.push({ line, value: quantity.value });
      }
    } else if (!name) {
      problems.push(
        `Line ${line}: “${shortened(text)}” needs a name and a value, as in \`cachedShare 95%\`.`,
      );
    } else if (unknown.length < MAX_MESSAGES) {
      const nearest = nearestMetric(shortened(name), catalog.metrics);
      unknown.push({ name: shortened(name), text: shortened(text), value: valueInAnyUnit(text), nearest });
    } else {
      problems.push(`Line ${line}: no metric is called “${shortened(name)}”.`);
    }
  }

  /** @type {Record<string, Figure>} */
  const figures = {};
  for (const [{ id, title, unit }, values] of given) {
    const other = values.find(({ value }) => value !== values[0].value);
    if (other) {
      const both = [values[0], other].map(
        ({ line, value }) => `${formatValue(value, unit, EXTRA_DIGITS)} on line ${line}`,
      );
      problems.unshift(`${title} is given two values, ${both.join(" and ")}. Neither counts; keep one.`);
    } else figures[id] = { value: values[0].value };
  }
  return {
    ...TYPED,
    figures,
    workings: atMost(workings, MAX_WORKINGS),
    problems: atMost(problems, MAX_MESSAGES),
    unknown,
  };
}

/**
 * Leaves out what describes a figure instead of giving one: a date, a note, a model's name.
 * @param {Named} entry
 */
const isFigure = ({ metric, problem, name, text }) =>
  Boolean(metric || problem || !name) || (looksNumeric(text) && !DATE.test(text) && !NOT_A_METRIC.test(name));

/**
 * @param {string} text
 * @param {Catalog} catalog
 * @param {string} [pageMetric] The id of the metric that a bare number stands for.
 * @returns {Reading}
 */
export function readTyped(text, catalog, pageMetric) {
  if (text.length > MAX_CHARACTERS) return refusal(NOT_RECOGNISED);
  const entries = namedEntries(text, catalog).filter(isFigure);
  const known = entries.filter(({ metric }) => metric);
  if (known.length === 0 && entries.length > MAX_STRANGE_LINES) return refusal(NOT_RECOGNISED);

  const metric = catalog.metrics.find(({ id }) => id === pageMetric);
  if (entries.length === 0) {
    if (!metric || text.trim().includes("\n")) return refusal(NOT_RECOGNISED);
    entries.push({ line: 1, name: "", text: text.trim() });
  }
  // Among strange lines, a lone number is more likely part of them than the page's figure.
  const isAlone = entries.every((entry) => entry.metric || !entry.name || entries.length <= 2);
  const withBare = entries.map((entry) => (entry.name || !isAlone ? entry : { ...entry, metric }));
  return readEntries(withBare, catalog);
}

/**
 * Figures typed above or below a tool's output. Only known names count there.
 * @param {string} text
 * @param {Catalog} catalog
 * @returns {Reading[]}
 */
export function readTypedAmongOutput(text, catalog) {
  if (text.length > MAX_CHARACTERS) return [];
  const known = namedEntries(text, catalog).filter(({ metric }) => metric);
  return known.length > 0 ? [readEntries(known, catalog)] : [];
}
