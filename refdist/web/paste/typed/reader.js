// Figures that someone typed or copied by name. This is what text is when no tool wrote it.

import { notice, worded } from "../../core/notice.js";
import { asFindings } from "../../core/reading.js";
import { inkIn } from "../../io/wrapping.js";
import { otherCurrencyIn, saysUsDollars } from "../currencies.js";
import { readQuantity } from "../quantity.js";
import { isRateOf } from "../rates.js";
import { splitRemarks } from "../remarks.js";
import { showExactly } from "../show-exactly.js";
import { namedStatements } from "./named.js";
import { withoutPublishedColumn } from "./published-column.js";
import { holdsNumber, looksNumeric } from "./statement.js";

/** @import { Catalog, Figure, Metric, UnknownName } from "../../core/types.js" */
/** @import { Coded, Notice } from "../../core/notice.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Placed } from "../../agents/contract.js" */
/** @import { Quantity } from "../quantity.js" */
/** @import { Statement } from "./statement.js" */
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

/**
 * @param {Coded} problem
 * @returns {Reading}
 */
export const refusal = (problem) => ({ ...TYPED, label: "Unread text", findings: [], problems: [problem] });

/** @param {string} text */
const shortened = (text) => (text.length > 80 ? `${text.slice(0, 79)}…` : text);

/**
 * @template {Notice} N
 * @param {N[]} messages
 * @param {number} most
 */
const atMost = (messages, most) =>
  messages.length > most
    ? [...messages.slice(0, most), notice("moreTypedProblems", { count: messages.length - most })]
    : messages;

/**
 * A unit from a heading applies unless the value has its own: "4.2" under "min", but "90 s" anywhere.
 * @param {Statement} statement
 * @param {Metric} metric
 * @returns {{written: string, quantity: Quantity}}
 */
function readValue({ text, unit: heading, mark }, metric) {
  const alone = { written: text, quantity: readQuantity(text, metric, mark) };
  if (!heading || !looksNumeric(text)) return alone;
  const { core, per, statistic, doubt } = splitRemarks(text.toLowerCase());
  if (doubt || /\d[a-z]+\d+$/.test(core.replace(/e\d+$/, ""))) return alone;
  const written =
    core === text.toLowerCase()
      ? `${text} ${heading}`
      : [core, heading, per && `per ${per}`, statistic].filter(Boolean).join(" ");
  const quantity = readQuantity(written, metric, mark);
  const hasOwnUnit = !/\d$/.test(core) || /[$:]/.test(core);
  const clashes = "problem" in quantity && quantity.problem.code !== "valueIsOtherRate";
  return hasOwnUnit && clashes ? alone : { written, quantity };
}

/**
 * Adds what the name and the rest of the text say of a value.
 * @param {Named} statement
 * @param {Metric} metric
 * @param {string | undefined} currency Another one that the text names: in a heading, a column or a caption.
 * @returns {{written: string, quantity: Quantity}}
 */
function readFigure(statement, metric, currency) {
  const { written, quantity } = readValue(statement, metric);
  if (!("value" in quantity)) return { written, quantity };
  const { per } = statement;
  const isAmount = metric.unit !== "share" && metric.unit !== "ratio";
  if (per && isAmount && !isRateOf("", per, metric)) {
    const problem = notice("valueIsOtherRate", { written: `${written} per ${per}`, title: metric.title });
    return { written, quantity: { problem } };
  }
  if (metric.unit === "usd" && currency && !saysUsDollars(statement.text)) {
    return {
      written,
      quantity: { problem: { code: "currencyElsewhere", written: statement.text, currency } },
    };
  }
  const { statistic, doubt } = splitRemarks(
    `${statement.statistic ?? ""} ${quantity.statistic ?? ""}`.toLowerCase(),
  );
  return { written, quantity: doubt ? { problem: { code: doubt, written } } : { ...quantity, statistic } };
}

/**
 * @param {Named[]} statements
 * @param {string} source The text that they are from.
 * @returns {Reading}
 */
function readStatements(statements, source) {
  const currency = otherCurrencyIn(source);
  /** @type {Map<Metric, (Figure & {line: number})[]>} */
  const given = new Map();
  /** @type {Notice[]} */
  const workings = [];
  /** @type {Coded[]} */
  const problems = [];
  /** @type {UnknownName[]} */
  const unknown = [];

  for (const statement of statements) {
    const { line, name, text, metric } = statement;
    const about = `Line ${line}`;
    if (statement.aside === "comment") {
      // Before a count, "#" may as well mean "number of".
      const isSure = metric && metric.unit !== "count" && metric.unit !== "tokens";
      (isSure ? workings : problems).push(notice("takenForComment", { about }));
    } else if (statement.problem) {
      problems.push({ ...statement.problem, about });
    } else if (metric) {
      const { written, quantity } = readFigure(statement, metric, currency);
      if ("problem" in quantity) {
        problems.push({ ...quantity.problem, about: `${about} (${metric.title})` });
      } else if ("blank" in quantity) {
        workings.push(`Line ${line}: no value, so unmeasured (${metric.title})`);
      } else {
        const shown = showExactly(quantity.value, metric.unit);
        workings.push(`Line ${line}: “${written}” read as ${shown} (${metric.title})`);
        if (!given.has(metric)) given.set(metric, []);
        given.get(metric)?.push({ line, ...quantity });
      }
    } else if (!name) {
      problems.push(notice("nameMissing", { about, written: shortened(text) }));
    } else if (unknown.length < MAX_MESSAGES) {
      unknown.push({ name: shortened(statement.bareName ?? name), line, text: shortened(text) });
    } else {
      problems.push(notice("nameUnknown", { about, name: shortened(name) }));
    }
  }

  /** @type {Record<string, Figure>} */
  const figures = {};
  for (const [{ id, title, unit }, values] of given) {
    const other = values.find(({ value }) => value !== values[0].value);
    if (other) {
      const both = [values[0], other].map(({ line, value }) => `${showExactly(value, unit)} on line ${line}`);
      problems.unshift(notice("givenTwoValues", { title, values: both }));
    } else {
      const { value, statistic } = values[0];
      figures[id] = { value, ...(statistic && { statistic }) };
    }
  }
  return {
    ...TYPED,
    findings: asFindings(figures),
    workings: atMost(workings, MAX_WORKINGS).map((working) => worded(working)),
    problems: atMost(problems, MAX_MESSAGES),
    unknown,
  };
}

/**
 * Leaves out what describes a figure instead of giving one: a date, a note, a model's name.
 * @param {Named} statement
 */
function isFigure({ metric, problem, name, text, aside, isMisspelt, isRelated }) {
  if (metric || isMisspelt || isRelated) return aside !== "comment" || holdsNumber(text);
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
    return refusal(notice("typedTextTooLong", { limit: MAX_CHARACTERS }));
  }
  const statements = withoutPublishedColumn(namedStatements(text, catalog), catalog).filter(isFigure);
  const known = statements.filter(({ metric }) => metric);
  if (known.length === 0 && statements.length > MAX_STRANGE_LINES)
    return refusal(notice("neitherTypedNorOutput"));

  const metric = catalog.metrics.find(({ id }) => id === pageMetric);
  if (statements.length === 0) {
    if (!metric || text.trim().includes("\n")) return refusal(notice("neitherTypedNorOutput"));
    statements.push({ line: 1, name: "", text: text.trim() });
  }
  // Among strange lines, a lone number is more likely part of them than the page's figure.
  const isAlone = statements.every(
    (statement) => statement.metric || !statement.name || statements.length <= 2,
  );
  const withBare = statements.map((statement) =>
    statement.name || !isAlone ? statement : { ...statement, metric },
  );
  return readStatements(withBare, text);
}

/**
 * Figures typed above or below a tool's output. Its own lines have names and numbers too, so an
 * unknown name is listed only if it is misspelt, or is related to a known one and given a percentage.
 * @param {string} text
 * @param {Catalog} catalog
 * @returns {Placed[]} At most one reading, placed at the last typed figure.
 */
export function readTypedAmongOutput(text, catalog) {
  if (text.length > MAX_CHARACTERS) {
    // A long report alone needs no message, so only its two ends are searched for typed figures.
    const ends = `${text.slice(0, END_CHARACTERS)}\n${text.slice(-END_CHARACTERS)}`;
    const isTyped = readTypedAmongOutput(ends, catalog).length > 0;
    return isTyped ? [refusal(notice("typedTextTooLong", { limit: MAX_CHARACTERS, hasReport: true }))] : [];
  }
  const known = namedStatements(text, catalog)
    .filter(isFigure)
    .filter(
      ({ metric, isMisspelt, isRelated, text }) =>
        metric || (isMisspelt ? looksNumeric(text) : isRelated && PERCENTAGE.test(text)),
    );
  const last = known.at(-1);
  return last ? [{ ...readStatements(known, text), at: inkIn(text.split("\n", last.line).join("")) }] : [];
}
