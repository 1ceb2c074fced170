// Helps an agent's reader to list the fields that it wants from each line. See json-picker.js.

/** @import { Fields } from "./json-picker.js" */

/** Free text, of which only the start and the end are needed. */
export const TEXT_ENDS = {};

/** @param {string} names Separated by spaces. */
export const whole = (names) =>
  Object.fromEntries(names.split(" ").map((name) => [name, /** @type {const} */ (true)]));

/** @param {string} names Separated by spaces. The size of `content` comes beside it, as `contentSize`. */
export const sized = (names) =>
  Object.fromEntries(names.split(" ").map((name) => [`${name}Size`, /** @type {const} */ ("size")]));

/**
 * @param {Fields} some
 * @param {Fields} others
 * @returns {Fields} All that either wants.
 */
export function unionOf(some, others) {
  if (some === "size" || others === "size") return "size";
  if (some === true || others === true) {
    if (JSON.stringify([some, others]).includes(':"size"'))
      throw new Error("A value that one reader keeps whole cannot give sizes to another.");
    return true;
  }
  const members = Object.entries(others).map(([key, inner]) => [key, unionOf(some[key] ?? {}, inner)]);
  return { ...some, ...Object.fromEntries(members) };
}
