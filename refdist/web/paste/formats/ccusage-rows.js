// The rows of a ccusage report: their sums, and the days that they cover.

import { MONTHS } from "../../core/age.js";
import { dateOfDay, dayOfDate } from "../../core/days.js";
import { notice } from "../../core/notice.js";
import { wholeMonth } from "../../core/periods.js";

/** @import { Period } from "../../core/periods.js" */
/** @import { Extent } from "../../core/records.js" */
/** @import { ModelCost } from "./ccusage-models.js" */

/**
 * @typedef {object} Tokens
 * @property {number} input
 * @property {number} output
 * @property {number} written
 * @property {number} read
 * @property {number} total As printed. It shows whether `input` holds the cache reads.
 */

/**
 * @typedef {{agent: string, tokens: Tokens | undefined, cost?: number, models?: ModelCost[]}} Part One agent's.
 * @typedef {object} LabelledRow
 * @property {string} label Its day or month, or the first day of its week.
 * @property {Tokens | undefined} tokens
 * @property {number} [cost] Absent if any of it has no price.
 * @property {ModelCost[]} [models]
 * @property {string[]} agents Those that it names.
 * @property {Part[]} parts
 */

/** @typedef {LabelledRow & {span: Period}} DatedRow */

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
 * @param {(Tokens | undefined)[]} rows
 * @returns {Tokens | undefined} Nothing if any row was unreadable.
 */
export function sumTokens(rows) {
  const sum = { input: 0, output: 0, written: 0, read: 0, total: 0 };
  for (const row of rows) {
    if (!row) return undefined;
    sum.input += row.input;
    sum.output += row.output;
    sum.written += row.written;
    sum.read += row.read;
    sum.total += row.total;
  }
  return sum;
}

/**
 * Whether the rows are all there, which a partial copy would not show otherwise.
 * @param {{tokens: Tokens | undefined}[]} rows
 * @param {Tokens} whole
 */
export function addsUp(rows, whole) {
  const sum = sumTokens(rows.map(({ tokens }) => tokens));
  return sum?.read === whole.read && sum.input === whole.input && sum.written === whole.written;
}

/**
 * @param {{dated?: LabelledRow[], areWeeks?: boolean}} report
 * @returns {{rows?: DatedRow[], problem?: import("../../core/notice.js").Coded}} No rows unless each has a date that is sure.
 */
export function datedRowsOf({ dated = [], areWeeks }) {
  const rows = [];
  for (const row of dated) {
    const parts = partsOf(row.label);
    if (!parts) continue;
    const from = `${parts.month}-${parts.day ?? "01"}`;
    if (!exists(from)) return { problem: notice("impossibleDate", { date: row.label }) };
    const span = parts.day ? { from, to: dateOfDay(dayOfDate(from) + (areWeeks ? 6 : 0)) } : wholeMonth(from);
    rows.push({ ...row, span });
  }
  return rows.length > 0 && rows.length === dated.length ? { rows } : {};
}

/**
 * @param {DatedRow[]} rows
 * @param {string} agent
 * @returns {DatedRow[]}
 */
export const ownRowsOf = (rows, agent) =>
  rows.flatMap(({ label, span, parts }) =>
    parts
      .filter((part) => part.agent === agent)
      .map((part) => ({ ...part, label, span, agents: [agent], parts: [part] })),
  );

/**
 * @param {DatedRow[]} rows
 * @param {string[]} agents The report's. They can be chosen only if its rows tell them apart.
 * @returns {Extent & Period}
 */
export function extentOf(rows, agents) {
  const days = rows.flatMap(({ span }) => [span.from, span.to]).sort();
  const isSplit = agents.length === 1 || rows.every(({ parts, tokens }) => tokens && addsUp(parts, tokens));
  return {
    agents: isSplit ? agents : [],
    models: [],
    months: [...new Set(days.map((day) => day.slice(0, -"-DD".length)))],
    from: days[0],
    to: days[days.length - 1],
  };
}
