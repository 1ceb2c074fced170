// Figures that someone typed or copied by name. This is what text is when no tool wrote it.

import { findings } from "../../core/reading.js";
import { inkIn } from "../../io/wrapping.js";
import { readQuantity } from "../quantity.js";
import { splitRemarks } from "../remarks.js";
import { showExactly } from "../show-exactly.js";
import { splitUnit } from "../unit-words.js";
import { holdsNumber, looksNumeric } from "./entry.js";
import { entriesFromJson } from "./from-json.js";
import { entriesFromLines } from "./from-lines.js";
import { metricFinder, nearestFinder } from "./names.js";
import { remembered } from "./remembered.js";

/** @import { Catalog, Figure, Metric, Unit, UnknownName } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Placed } from "../../agents/contract.js" */
/** @import { Quantity } from "../quantity.js" */
/** @import { Entry } from "./entry.js" */
/** @import { Nearness } from "./names.js" */
/** @typedef {Entry & Nearness & {metric?: Metric}} Named */

const TYPED = { format: "typed", label: "Typed figures" };
const MAX_CHARACTERS = 200_000;
const MAX_MESSAGES = 20;
const MAX_WORKINGS = 200;
/** With more strange lines than this and no known name, the text is some tool's output. */
const MAX_STRANGE_LINES = 5;
const DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d/;
const PERCENTAGE = /^~?[\d.,]+ ?%$/;
const NOT_A_METRIC =
  /^(?:date|day|week|month|year|period|timestamp|version|id|totals?|notes?|comments?|model|units?)$/i;
const COMMENT = "this is taken for a comment. If it is a figure, remove the sign at its start.";
const NOT_RECOGNISED =
  "This is neither a list of figures nor output that refdist knows. Write one figure a line, such as " +
  "`cachedShare 95%`, or paste the whole output of `npx ccusage@latest monthly --by-agent --json`.";

/** @type {Unit[]} */
const UNITS = ["count", "share", "ratio", "tokens", "seconds", "usd"];

/**
 * @param {string} problem
 * @returns {Reading}
 */
export const refusal = (problem) => ({ ...TYPED, label: "Unread text", figures: [], problems: [problem] });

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
  const nearestTo = remembered(nearestFinder(catalog.metrics));
  const resolve = remembered((written) => {
    if (written.length > 200) return { metrics: [] };
    const metrics = find(written);
    const { name, unit } = metrics.length === 0 ? splitUnit(written) : { name: written, unit: undefined };
    const named = unit ? find(name) : [];
    return named.length > 0 && valueInAnyUnit(`1 ${unit}`) !== undefined
      ? { metrics: named, unit }
      : { metrics };
  });
  const isMetric = (/** @type {string} */ name) => resolve(name).metrics.length > 0;
  /**
   * @param {Entry} entry
   * @returns {Named}
   */
  const withMetric = (entry) => {
    const { metrics, unit } = resolve(entry.name);
    if (metrics.length === 0) return { ...entry, ...nearestTo(entry.name) };
    const ids = metrics.map(({ id }) => `\`${id}\``).join(" or ");
    const shared = metrics.length > 1 && {
      problem: `several metrics are called “${entry.name}”. Write ${ids}.`,
    };
    const units = [...new Set([unit, entry.unit].filter(Boolean))];
    // "Session length (median)" may stand under "minutes"; of two units, the name's is nearer.
    const both = unit && splitRemarks(`1 ${unit}`).core === "1" ? units.join(" ") : units[0];
    return { ...entry, metric: metrics[0], unit: both, ...shared };
  };
  const { entries, outside } = entriesFromJson(text, isMetric);
  return [...entries, ...entriesFromLines(outside, isMetric)]
    .map(withMetric)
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
  const { core, statistic, doubt } = splitRemarks(text.toLowerCase());
  if (doubt || /\d[a-z]+\d+$/.test(core.replace(/e\d+$/, ""))) return alone;
  const written =
    core === text.toLowerCase() ? `${text} ${heading}` : `${core} ${heading} ${statistic ?? ""}`.trim();
  const quantity = readQuantity(written, unit, mark);
  return "value" in quantity || (/\d$/.test(core) && !/[$:]/.test(core)) ? { written, quantity } : alone;
}

/**
 * @param {Named[]} entries
 * @returns {Reading}
 */
function readEntries(entries) {
  /** @type {Map<Metric, (Figure & {line: number})[]>} */
  const given = new Map();
  /** @type {string[]} */
  const workings = [];
  /** @type {string[]} */
  const problems = [];
  /** @type {UnknownName[]} */
  const unknown = [];

  for (const entry of entries) {
    const { line, name, text, metric, nearest } = entry;
    if (entry.aside === "comment") {
      // Before a count, "#" may as well mean "number of".
      const isSure = metric && metric.unit !== "count" && metric.unit !== "tokens";
      (isSure ? workings : problems).push(`Line ${line}: ${COMMENT}`);
    } else if (entry.problem) {
      problems.push(`Line ${line}: ${entry.problem}`);
    } else if (metric) {
      const { written, quantity } = readValue(entry, metric.unit);
      if ("problem" in quantity) {
        problems.push(`Line ${line} (${metric.title}): ${quantity.problem}`);
      } else if ("blank" in quantity) {
        workings.push(`Line ${line}: no value, so unmeasured (${metric.title})`);
      } else {
        const shown = showExactly(quantity.value, metric.unit);
        workings.push(`Line ${line}: “${written}” read as ${shown} (${metric.title})`);
        if (!given.has(metric)) given.set(metric, []);
        given.get(metric)?.push({ line, ...quantity });
      }
    } else if (!name) {
      problems.push(
        `Line ${line}: “${shortened(text)}” needs a name and a value, as in \`cachedShare 95%\`.`,
      );
    } else if (unknown.length < MAX_MESSAGES) {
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
      const both = [values[0], other].map(({ line, value }) => `${showExactly(value, unit)} on line ${line}`);
      problems.unshift(`${title} is given two values, ${both.join(" and ")}. Neither counts; keep one.`);
    } else {
      const { value, statistic } = values[0];
      figures[id] = { value, ...(statistic && { statistic }) };
    }
  }
  return {
    ...TYPED,
    figures: findings(figures),
    workings: atMost(workings, MAX_WORKINGS),
    problems: atMost(problems, MAX_MESSAGES),
    unknown,
  };
}

/**
 * Leaves out what describes a figure instead of giving one: a date, a note, a model's name.
 * @param {Named} entry
 */
function isFigure({ metric, problem, name, text, aside, isClose }) {
  if (metric || isClose) return aside !== "comment" || holdsNumber(text);
  if (aside) return false;
  if (problem || !name) return true;
  return (looksNumeric(text) || holdsNumber(text)) && !DATE.test(text) && !NOT_A_METRIC.test(name);
}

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
  return readEntries(withBare);
}

/**
 * Figures typed above or below a tool's output. Its own lines have names and numbers too, so an
 * unknown name is listed only if it is misspelt, or close to a known one and given a percentage.
 * @param {string} text
 * @param {Catalog} catalog
 * @returns {Placed[]} They stand where the last of them does.
 */
export function readTypedAmongOutput(text, catalog) {
  if (text.length > MAX_CHARACTERS) return [];
  const known = namedEntries(text, catalog)
    .filter(isFigure)
    .filter(
      ({ metric, isMisspelt, isClose, text }) =>
        metric || (isMisspelt ? looksNumeric(text) : isClose && PERCENTAGE.test(text)),
    );
  const last = known.at(-1);
  return last ? [{ ...readEntries(known), at: inkIn(text.split("\n", last.line).join("")) }] : [];
}
