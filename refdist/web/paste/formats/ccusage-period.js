// The days that a ccusage report covers, from the dates of its rows.

import { dateOfDay, dayOfDate } from "../../core/days.js";

/** @import { Reading } from "../../core/reading.js" */

/**
 * @typedef {object} Dates
 * @property {string[]} labels Each row's day or month, or the first day of its week.
 * @property {boolean} areWeeks
 */

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const ISO = /^(\d{4})-(\d\d)(?:-(\d\d))?$/;
const IN_WORDS = new RegExp(String.raw`^(${MONTHS.join("|")}) (?:(\d\d?), )?(\d{4})$`);

/**
 * @param {string} label
 * @returns {{month: string, day?: string} | undefined} Nothing if it is in no form that is sure.
 */
function partsOf(label) {
  const iso = ISO.exec(label);
  if (iso) return { month: `${iso[1]}-${iso[2]}`, day: iso[3] };
  const [, name, day, year] = IN_WORDS.exec(label) ?? [];
  if (!name) return undefined;
  return {
    month: `${year}-${String(MONTHS.indexOf(name) + 1).padStart(2, "0")}`,
    day: day?.padStart(2, "0"),
  };
}

/** @param {string} date */
const exists = (date) => Number.isFinite(dayOfDate(date)) && dateOfDay(dayOfDate(date)) === date;

/**
 * @param {Dates} dates
 * @returns {Pick<Reading, "period" | "problems">}
 */
export function periodOf({ labels, areWeeks }) {
  const days = [];
  let isSure = labels.length > 0;
  for (const label of new Set(labels)) {
    const parts = partsOf(label);
    isSure &&= parts !== undefined;
    if (!parts) continue;
    const first = `${parts.month}-${parts.day ?? "01"}`;
    if (!exists(first)) {
      return {
        problems: [
          `The report's date “${label}” does not exist, so its period is unknown. Its tokens are counted.`,
        ],
      };
    }
    const last = parts.day
      ? dateOfDay(dayOfDate(first) + (areWeeks ? 6 : 0))
      : [31, 30, 29, 28].map((day) => `${parts.month}-${day}`).find(exists);
    days.push(first, last ?? first);
  }
  days.sort();
  return isSure ? { period: { from: days[0], to: days[days.length - 1] } } : {};
}
