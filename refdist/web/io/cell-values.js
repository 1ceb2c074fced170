// Counts and times as programs and spreadsheets write them into cells. Each is NaN where it cannot be read.

import { printedCount } from "../core/counts.js";

/**
 * @typedef {object} CellTime
 * @property {number} time
 * @property {boolean} hasClock
 * @property {number} [monthFirst] For a date such as 02/03/2026, whose `time` takes the day to be first.
 */

const CLOCK =
  /[T ,]+(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT)? ?(?:([+-]\d\d):?(\d\d)?)?(?: UTC)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.]?)(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH_NAME = new RegExp(MONTHS.join("|"), "i");
/** A spreadsheet counts days from the end of 1899. These are the years 2009 to 2091. */
const SERIAL_DAYS = [40_000, 70_000];

/** @param {string} [text] A count is whole, so "1.234" and "1,234" are both thousands. A rounded one is NaN. */
export function countIn(text = "") {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  const count = printedCount(text.normalize("NFKC").replace(/^['+]|[\s_](?=\d{3}\b)|[.,]00?$/g, ""));
  return count?.slack === 0 ? count.value : Number.NaN;
}

/**
 * @param {number[]} date Year, month and day.
 * @param {string[] | null} clock As `CLOCK` matched it. Without a zone it is the reader's, so the day stays as written.
 */
function timeAt([year, month, day], clock) {
  const [, hours = "12", minutes = "0", seconds = "0", half, utc, zoneHours, zoneMinutes = "0"] = clock ?? [];
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const fullYear = year < 100 ? 2000 + year : year;
  const exists =
    month >= 1 && month <= 12 && new Date(Date.UTC(fullYear, month - 1, day)).getUTCDate() === day;
  if (!exists || hour > 24 || Number(minutes) > 59) return Number.NaN;
  const milliseconds = Math.round(1000 * Number(seconds.replace(",", ".")));
  if (!utc && !zoneHours) return new Date(fullYear, month - 1, day, hour, +minutes).getTime() + milliseconds;
  const ahead = zoneHours ? 60 * Number(zoneHours) + Number(zoneHours[0] + zoneMinutes) : 0;
  return Date.UTC(fullYear, month - 1, day, hour, +minutes - ahead) + milliseconds;
}

/**
 * @param {number} number A spreadsheet's days, or the time since 1970 in any unit from seconds to nanoseconds.
 * @returns {CellTime}
 */
function timeCounted(number) {
  if (number >= SERIAL_DAYS[0] && number < SERIAL_DAYS[1]) {
    const hasClock = number % 1 > 0;
    const seconds = hasClock ? Math.round((number % 1) * 86_400) : 43_200;
    return { time: new Date(1899, 11, 30 + Math.floor(number), 0, 0, seconds).getTime(), hasClock };
  }
  const unit = [1, 1e3, 1e6, 1e9].find((each) => number >= 1e9 * each && number < 1e10 * each);
  return { time: unit ? Math.round((number / unit) * 1000) : Number.NaN, hasClock: true };
}

/**
 * @param {string} cell
 * @param {boolean} [isUtc] Whether a time of day without a zone is in UTC.
 * @returns {CellTime}
 */
export function timeIn(cell, isUtc) {
  const text = cell.normalize("NFKC").replace(/^'/, "");
  const clock = CLOCK.exec(text);
  if (clock && isUtc) clock[5] = "Z";
  const date = clock ? text.slice(0, clock.index) : text;
  const hasClock = Boolean(clock);
  const first = YEAR_FIRST.exec(date);
  if (first && (first[2] || date.length === 8))
    return { time: timeAt([+first[1], +first[3], +first[4]], clock), hasClock };
  const [, one, mark, other, year] = YEAR_LAST.exec(date) ?? [];
  if (year) {
    const time = timeAt([+year, +other, +one], clock);
    // Nobody who writes dots puts the month first.
    return { time, hasClock, ...(mark !== "." && { monthFirst: timeAt([+year, +one, +other], clock) }) };
  }
  const month = MONTHS.indexOf(MONTH_NAME.exec(date)?.[0].toLowerCase() ?? "") + 1;
  if (!month) return timeCounted(Number(text.replace(",", ".")));
  const numbers = Array.from(date.match(/\d+/g) ?? [], Number);
  const [day, fullYear] = numbers[0] > 31 ? numbers.toReversed() : numbers;
  return { time: numbers.length === 2 ? timeAt([fullYear, month, day], clock) : Number.NaN, hasClock };
}
