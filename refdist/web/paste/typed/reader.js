// Figures that someone typed or copied by name. This is what text is when no tool wrote it.

import { formatNumber } from "../../core/format.js";
import { findings } from "../../core/reading.js";
import { inkIn } from "../../io/wrapping.js";
import { otherCurrencyIn, saysUsDollars } from "../currencies.js";
import { readQuantity } from "../quantity.js";
import { splitRemarks } from "../remarks.js";
import { showExactly } from "../show-exactly.js";
import { holdsNumber, looksNumeric } from "./entry.js";
import { namedEntries, valueInAnyUnit } from "./named.js";

/** @import { Catalog, Figure, Metric, Unit, UnknownName } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Placed } from "../../agents/contract.js" */
/** @import { Quantity } from "../quantity.js" */
/** @import { Entry } from "./entry.js" */
/** @import { Named } from "./named.js" */

const TYPED = { format: "typed", label: "Typed figures" };
const MAX_CHARACTERS = 200_000;
const END_CHARACTERS = 20_000;
const MAX_MESSAGES = 20;
const MAX_WORKINGS = 200;
/** With more strange lines than this and no known name, the text is some tool's output. */
const MAX_STRANGE_LINES = 5;
const DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d/;
const PERCENTAGE = /^~?[\d.,]+ ?%$/;
const NOT_A_METRIC =
  /^(?:date|day|week|month|year|period|timestamp|version|id|totals?|notes?|comments?|model|units?)$/i;
const COMMENT = "this is taken for a comment. If it is a figure, remove the sign at its start.";
const LIMIT = `Typed figures are read only in up to ${formatNumber(MAX_CHARACTERS)} characters`;
const NOT_RECOGNISED =
  "This is neither a list of figures nor output that refdist knows. Write one figure a line, such as " +
  "`cachedShare 95%`, or paste the whole output of `npx ccusage@latest monthly --by-agent --json`.";

/**
 * @param {import("../../core/notice.js").Notice} problem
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
 * Adds what the name and the rest of the text say of a value.
 * @param {Named} entry
 * @param {Unit} unit
 * @param {string | undefined} currency Another one that the text names: in a heading, a column or a caption.
 * @returns {{written: string, quantity: Quantity}}
 */
function readFigure(entry, unit, currency) {
  const { written, quantity } = readValue(entry, unit);
  if (!("value" in quantity)) return { written, quantity };
  if (unit === "usd" && currency && !saysUsDollars(entry.text)) {
    const problem = `the text names another currency, “${currency}”. If “${entry.text}” is US dollars, write it like US$0.61.`;
    return { written, quantity: { problem } };
  }
  const { statistic, doubt } = splitRemarks(
    `${entry.statistic ?? ""} ${quantity.statistic ?? ""}`.toLowerCase(),
  );
  return { written, quantity: doubt ? { problem: `“${written}” ${doubt}.` } : { ...quantity, statistic } };
}

/**
 * @param {Named[]} entries
 * @param {string} source The text that they are from.
 * @returns {Reading}
 */
function readEntries(entries, source) {
  const currency = otherCurrencyIn(source);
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
      const { written, quantity } = readFigure(entry, metric.unit, currency);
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
      unknown.push({
        name: shortened(entry.bareName ?? name),
        line,
        text: shortened(text),
        value: valueInAnyUnit(text),
        nearest,
      });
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
  if (text.length > MAX_CHARACTERS) {
    return refusal(
      `${LIMIT}. This has more, and is no output that refdist knows. Keep only the lines with your figures.`,
    );
  }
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
  return readEntries(withBare, text);
}

/**
 * Figures typed above or below a tool's output. Its own lines have names and numbers too, so an
 * unknown name is listed only if it is misspelt, or close to a known one and given a percentage.
 * @param {string} text
 * @param {Catalog} catalog
 * @returns {Placed[]} They stand where the last of them does.
 */
export function readTypedAmongOutput(text, catalog) {
  if (text.length > MAX_CHARACTERS) {
    // Typed figures stand at an end, and a long report alone needs no message.
    const ends = `${text.slice(0, END_CHARACTERS)}\n${text.slice(-END_CHARACTERS)}`;
    const isTyped = readTypedAmongOutput(ends, catalog).length > 0;
    return isTyped ? [refusal(`${LIMIT}, a tool's output included. Add them apart from this report.`)] : [];
  }
  const known = namedEntries(text, catalog)
    .filter(isFigure)
    .filter(
      ({ metric, isMisspelt, isClose, text }) =>
        metric || (isMisspelt ? looksNumeric(text) : isClose && PERCENTAGE.test(text)),
    );
  const last = known.at(-1);
  return last ? [{ ...readEntries(known, text), at: inkIn(text.split("\n", last.line).join("")) }] : [];
}
