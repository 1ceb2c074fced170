// A chosen period, the one before it, and what must be said of either.

/** @import { Notice } from "./notice.js" */
/** @import { Reading } from "./reading.js" */
/** @import { Filter } from "./records.js" */
import { dateOfDay, dayOf, dayOfDate } from "./days.js";
import { notice } from "./notice.js";
import { hasFigures } from "./reading.js";

/** @typedef {{from: string, to: string}} Period As YYYY-MM-DD, both included. */
/** @typedef {{agent: string, days: number, starts: string}} Expiring An agent, by name, that keeps its logs for so many days, and its first day in the input. */

/** @param {string} date A month, or a day of it. */
const monthNumber = (date) => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;

/** @param {number} month */
const firstDayOf = (month) => dayOfDate(new Date(new Date(0).setUTCFullYear(0, month)).toISOString());

/**
 * @param {string} month "2026-11"
 * @returns {Period}
 */
export const wholeMonth = (month) => ({
  from: dateOfDay(firstDayOf(monthNumber(month))),
  to: dateOfDay(firstDayOf(monthNumber(month) + 1) - 1),
});

/**
 * The calendar months that lie wholly within a period. One that ends today is not whole yet.
 * @param {Period} period
 */
export function monthsWithin({ from, to }, now = Date.now()) {
  const today = dateOfDay(dayOf(now));
  const months = Array.from({ length: monthNumber(to) - monthNumber(from) + 1 }, (_, later) =>
    wholeMonth(dateOfDay(firstDayOf(monthNumber(from) + later))),
  );
  return months.filter((month) => month.from >= from && month.to <= to && month.to !== today);
}

/**
 * As many whole months before whole months, and otherwise as many days.
 * @param {Period} period
 * @returns {Period}
 */
export function periodBefore({ from, to }) {
  const isMonths = from === wholeMonth(from).from && to === wholeMonth(to).to;
  const first = isMonths
    ? firstDayOf(2 * monthNumber(from) - monthNumber(to) - 1)
    : 2 * dayOfDate(from) - dayOfDate(to) - 1;
  // A date field holds the year 2 while 2026 is being typed, and YYYY cannot be negative.
  return { from: dateOfDay(Math.max(first, firstDayOf(0))), to: dateOfDay(dayOfDate(from) - 1) };
}

/**
 * Saved comparisons and the tab's storage hold cautions as sentences, and no code. These words are those of
 * the released format, whatever the wording becomes.
 * @param {string} saved
 * @returns {Notice}
 */
export const restoredCaution = (saved) =>
  saved.includes(" is a partial period.")
    ? notice("partialPeriod", { saved, savedBeforeItEnded: saved.includes("It was not over on") })
    : saved;

/**
 * Reads an input under a filter and, if the filter asks, the period before it too.
 * @template {{reading: Reading, expiring?: Expiring[]}} Result
 * @param {Filter} filter A date that it leaves open is the input's own.
 * @param {Partial<Period>} extent The first and the last day of the whole input.
 * @param {(filter: Filter) => Result} read
 * @returns {Result}
 */
export function readPeriods({ previous, ...filter }, extent, read) {
  const result = read(filter);
  const { from: first, to: last } = extent;
  if (!(filter.from || filter.to) || !first || !last || !hasFigures(result.reading)) return result;

  /** @type {(reading: Reading, period: Period) => Reading} */
  const cautioned = (reading, period) => {
    const [starts, ends] = [first > period.from && first, last < period.to && last];
    const partial = starts || ends ? [notice("partialPeriod", { period, starts, ends })] : [];
    return { ...reading, cautions: [...partial, ...(reading.cautions ?? [])] };
  };
  const chosen = { from: filter.from || first, to: filter.to || last };
  const reading = cautioned(result.reading, chosen);
  if (previous) {
    const period = periodBefore(chosen);
    const found = read({ ...filter, ...period }).reading;
    const cutShort = (result.expiring ?? []).filter(({ starts }) => starts > period.from);
    const { cautions = [] } = hasFigures(found) ? cautioned(found, period) : found;
    const { format, label, findings, filters, agents, totals, lowerBounds, uncached, costByModel } = found;
    reading.earlier = {
      format,
      label,
      filters,
      cautions: [...cautions, ...cutShort.map((fields) => notice("cutShort", fields))],
      ...(hasFigures(found)
        ? { findings, agents, totals, lowerBounds, uncached, costByModel, period: found.period ?? period }
        : { findings: [], period }),
    };
  }
  return { ...result, reading };
}
