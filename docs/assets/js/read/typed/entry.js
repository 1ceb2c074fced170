// What the typed forms have in common: a name and a value, with the line they were on.

import { nameKey } from "./names.js";

/** @import { DecimalMark } from "../quantity.js" */

/**
 * @typedef {object} Entry
 * @property {number} line
 * @property {string} name Empty for a bare value.
 * @property {string} text The value as it was written.
 * @property {string} [unit] From a unit column or a heading.
 * @property {DecimalMark} [mark]
 * @property {string} [problem] Why the layout leaves the value in doubt.
 */

/** Headings and keys by what they hold, the surest first. */
const ROLES = {
  name: [/^(?:metric|metricid|metricname)$/, /^(?:name|id|key|title|measure|label)$/],
  value: [/^(?:(?:your|my)(?:s|figure|value)?|mine|me|you|local)$/, /^(?:values?|figure|result|amount)$/],
  unit: [/^units?$/],
  note: [/^(?:notes?|comments?)$/],
  citation: [/^citation$/],
};

/**
 * "Session length (min)" and "Value, %" carry the unit of their values.
 * @param {string} heading
 * @returns {{name: string, unit?: string}}
 */
export function splitUnit(heading) {
  const match = /^(.+?) ?(?:[([](?:in )?([^()[\]]{1,20})[)\]]|,? ?([%$]))$/.exec(heading);
  return match ? { name: match[1], unit: match[2] ?? match[3] } : { name: heading };
}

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
  /^(?:[~≈∼<>≤≥+−$€£.,-]|about|around|roughly|approx\.?|ca\.|usd|us\$| ){0,4}\d/i.test(text);

export const PUBLISHED_FIGURE = "this is a published figure with its citation, not one of your own.";
