// Cost and tokens a month, from the calendar months that a dated report is sure to cover whole.

import { counted, formatValue } from "../../core/format.js";
import { monthsWithin } from "../../core/periods.js";
import { spreadOf } from "../../core/statistics.js";

/** @import { DatedRow } from "./ccusage-rows.js" */
/** @import { Figure, Unit } from "../../core/types.js" */

const NO_MONTH =
  "The report is not sure to cover a calendar month from its first day to its last, and part of a month is never scaled up. Its first and last row may hold only part of their period, and weeks do not add up to months.";
const NO_PRICE = "No whole month of the report has a price for all of its use.";

/** @type {{metric: string, title: string, unit: Unit, amount: (row: DatedRow) => number | undefined}[]} */
export const MONTHLY = [
  { metric: "costPerMonth", title: "Cost per month", unit: "usd", amount: ({ cost }) => cost },
  {
    metric: "tokensPerMonth",
    title: "Tokens per month",
    unit: "tokens",
    amount: ({ tokens }) => tokens?.total,
  },
];

/**
 * @param {DatedRow[]} all Each of a day or of a month.
 * @param {{from?: string, to?: string}} chosen
 * @returns {DatedRow[][]} The rows of each whole month with use.
 */
export function wholeMonthRows(all, { from, to }) {
  const rows = all.filter(({ tokens }) => tokens?.total !== 0);
  if (rows.length === 0) return [];
  // Use may have begun on the first row's last day, and the report may have been made on the last row's first.
  const sure = {
    from: rows.map(({ span }) => span.to).sort()[0],
    to: rows.map(({ span }) => span.from).sort()[rows.length - 1],
  };
  const byMonth = Map.groupBy(rows, ({ span }) => span.from.slice(0, -"-DD".length));
  return monthsWithin(sure)
    .filter((month) => !(from && month.from < from) && !(to && month.to > to))
    .map((month) => byMonth.get(month.from.slice(0, -"-DD".length)) ?? [])
    .filter((own) => own.length > 0);
}

/**
 * @param {DatedRow[][]} months
 * @param {(typeof MONTHLY)[number]} monthly
 * @returns {{figure: Figure, working: string, leftOut: number} | string} Or why there is none.
 */
export function medianMonth(months, { unit, amount }) {
  const sums = months.map((rows) => rows.reduce((sum, row) => sum + (amount(row) ?? Number.NaN), 0));
  const amounts = Float64Array.from(sums.filter((sum) => sum > 0));
  const figure = spreadOf({ amounts, wholes: amounts.map(() => 1), of: "month" })?.median;
  if (!figure) return months.length ? NO_PRICE : NO_MONTH;
  const working = `the median of ${counted(amounts.length, "whole month")} is ${formatValue(figure.value, unit)}.`;
  return { figure, working, leftOut: months.length - amounts.length };
}
