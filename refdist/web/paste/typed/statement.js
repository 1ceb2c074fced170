// A statement is a name and a value, as typed lines, tables and JSON all give them.

import { isErrorCell } from "../error-cells.js";
import { splitUnit } from "../unit-words.js";
import { nameKey } from "./names.js";

/** @import { DecimalMark, Problem } from "../quantity.js" */

/**
 * @typedef {object} Statement
 * @property {number} line
 * @property {string} name Empty for a bare value.
 * @property {string[]} [rivals] The cells that could each be the value, in a row without headings.
 * @property {string} text The value as it was written.
 * @property {string} [unit] From a unit column or a heading.
 * @property {DecimalMark} [mark]
 * @property {"title" | "comment"} [aside] Set where the line is not expected to hold a figure.
 * @property {Problem} [problem] Why the layout leaves the value in doubt.
 */

/** What a column's heading or a JSON key is called, for each role. An earlier pattern wins over a later one. */
const ROLES = {
  name: [/^(?:metric|metricid|metricname)$/, /^(?:name|id|key|title|measure|label)$/],
  value: [
    /^(?:(?:your|my|our|own)(?:s|figures?|values?)?|mine|me|you|us|we|local)$/,
    /^(?:values?|figure|result|amount)$/,
  ],
  unit: [/^(?:time|value)?units?$/],
  note: [/^(?:notes?|comments?)$/],
  citation: [/^citation$/],
};

/**
 * @param {string} heading
 * @param {keyof typeof ROLES} role
 */
export const hasRole = (heading, role) => columnOf([heading], role) === 0;

/**
 * @param {string[]} headings
 * @param {keyof typeof ROLES} role
 * @returns {number} -1 unless exactly one heading has the role.
 */
export function columnOf(headings, role) {
  const keys = headings.map((heading) => nameKey(splitUnit(heading).name));
  const pattern = ROLES[role].find((candidate) => keys.some((key) => candidate.test(key)));
  const columns = keys.flatMap((key, column) => (pattern?.test(key) ? [column] : []));
  return columns.length === 1 ? columns[0] : -1;
}

/** @param {string} text */
export const looksNumeric = (text) =>
  /^(?:[~≈∼<>≤≥+−$€£.,-]|about|around|roughly|approx(?:imately|\.)?|circa|ca\.?|median|mean|average|avg|usd|us\$| ){0,4}\d/i.test(
    text,
  );

/**
 * Whether a cell stands for a number, even one that cannot be read.
 * @param {string} cell
 */
export const isValueCell = (cell) => looksNumeric(cell.replace(/^[A-Z]{1,3} ?\$/, "$")) || isErrorCell(cell);

/**
 * Whether a number stands in the text, in digits or in words. The 5 in "gpt-5" is part of a name.
 * @param {string} text
 */
export const holdsNumber = (text) =>
  /(?:^|[ ~≈$(])\d|\b(?:per ?cent|(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve|\w{3,5}ty|half) ?(?:%|$|second|minute|hour|thousand))/i.test(
    text,
  );

/** @param {string} heading */
export const isPublished = (heading) => /\b(?:published|reference|paper|literature)\b/i.test(heading);
