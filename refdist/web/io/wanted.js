// Helps an agent's reader to list the fields that it wants from each line. See json-picker.js.

/** @import { Fields } from "./json-picker.js" */

/** Free text, of which only the start and the end are needed. */
export const TEXT_ENDS = {};

/** @param {string} names Separated by spaces. */
export const whole = (names) =>
  Object.fromEntries(names.split(" ").map((name) => [name, /** @type {const} */ (true)]));

/**
 * @param {Fields} some
 * @param {Fields} others
 * @returns {Fields} All that either wants.
 */
export function unionOf(some, others) {
  if (some === true || others === true) return true;
  const members = Object.entries(others).map(([key, inner]) => [key, unionOf(some[key] ?? {}, inner)]);
  return { ...some, ...Object.fromEntries(members) };
}
