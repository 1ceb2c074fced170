// What stands around a metric's name: "Median session length (min)", "P90 turn length".

import { splitUnit } from "../unit-words.js";

const STATISTIC = "median|p50|mean|average|avg|pooled";
const OTHER = String.raw`p\d[\d.]{0,4}|\d\d?(?:st|nd|rd|th)[ _]percentile|max(?:imum)?|minimum|peak|total|longest|shortest|highest|lowest`;
/** After a name, "min" may be minutes. */
const BEFORE = new RegExp(`^(?:(${STATISTIC})|(${OTHER}|min))\\.?[ _-]+(?:of )?`, "i");
const AFTER = new RegExp(`[ _,-]+(?:(${STATISTIC})|(${OTHER}))\\.?$`, "i");
const ALONE = new RegExp(`^(?!p50$)(?:${OTHER})$`, "i");

/**
 * Whether a heading or a cell is a statistic that no figure may be. "Total" may head a pooled figure.
 * @param {string} text
 */
export const isOtherStatistic = (text) => ALONE.test(splitUnit(text).name) && !/^total/i.test(text);

/**
 * @typedef {object} Qualified
 * @property {string} name A part of what was written.
 * @property {string} [unit] Or whatever else stood in brackets.
 * @property {string} [statistic] One that a figure may be.
 * @property {string} [other] One that it may not be, such as "P90".
 */

/**
 * @param {Qualified} form
 * @returns {Qualified[]}
 */
function withoutStatistic({ name, unit }) {
  const spaced = name.replace(/^([a-z][a-z\d]+)(?=[A-Z][a-z])/, "$1 ");
  const before = BEFORE.exec(spaced);
  const match = before ?? AFTER.exec(name);
  if (!match) return [];
  const rest = before ? spaced.slice(before[0].length) : name.slice(0, match.index);
  return [{ name: rest, unit, statistic: match[1], other: match[2] }];
}

/**
 * @param {string} written
 * @returns {Qualified[]} The ways to take it, from the whole to the barest name.
 */
export function formsOf(written) {
  const whole = { name: written };
  const split = splitUnit(written);
  return [whole, ...withoutStatistic(whole), ...(split.unit ? [split, ...withoutStatistic(split)] : [])];
}
