// The Anthropic Console's usage export. Its input columns are disjoint, and are found by heading.

import { printedCount, sumCounts } from "../../core/counts.js";
import { counted } from "../../core/format.js";
import { notice } from "../../core/notice.js";
import { DAMAGED, NO_TOKENS, readingOf, tallyOf, withoutShare } from "../../core/tally.js";
import { records, separatorOf, splitCells } from "../../io/cells.js";

/** @import { Paste } from "../../agents/contract.js" */
/** @import { Part } from "../../core/tally.js" */
/** @typedef {{part: Part, labels: boolean[]}} Row `labels` says whether it has a date and a model, of those with a column. */

const KIND = {
  format: "anthropic-csv",
  label: "Anthropic Console export",
  instead: "Export the usage from the Console again, and use the file as it is.",
};
const COLUMNS = {
  input: /^usage_input_tokens_no_cache$/,
  read: /^usage_input_tokens_cache_read$/,
  written: /^usage_input_tokens_cache_write/,
  output: /^usage_output_tokens$/,
};
const HEADER = /usage[_ ]input[_ ]tokens[_ ]/i;
const TOTAL_ROW = /^\W{0,20}(?:(?:grand |sub)?totals?|sum)\b/i;
const MAX_PROBLEMS = 5;
const DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d|^\d{5}$/;
const OTHER_TRAFFIC = "The export covers all use of its API keys, which may include more than coding agents.";

/**
 * @param {string} line
 * @returns {{separator: string, width: number, columns: number[][], labels: number[]}} Columns in the order of `COLUMNS`.
 */
function layoutOf(line) {
  const separator = separatorOf(line) ?? ",";
  const headings = splitCells(line, separator).map((heading) => heading.toLowerCase().replaceAll(" ", "_"));
  const columns = Object.values(COLUMNS).map((pattern) =>
    headings.flatMap((heading, column) => (pattern.test(heading) ? [column] : [])),
  );
  const labels = [/date/, /model/].map((name) => headings.findIndex((heading) => name.test(heading)));
  return { separator, width: headings.length, columns, labels: labels.filter((column) => column >= 0) };
}

/** @param {Row} row */
const sizeOf = ({ part }) => sumCounts([part.input, part.read, part.written]).value;

/**
 * A spreadsheet's sum row may have any label or none. It has neither date nor model, or it lacks
 * one of them and adds up the rows above it, or all the others.
 * @param {Row[]} rows
 */
function withoutSums(rows) {
  const hasLabels = rows.some(({ labels }) => labels.includes(true));
  const all = rows.reduce((sum, row) => sum + sizeOf(row), 0);
  let [above, sinceSum] = [0, 0];
  return rows.filter((row) => {
    const size = sizeOf(row);
    const addsUp = size === above || size === sinceSum || 2 * size === all;
    const isSum = hasLabels
      ? row.labels.includes(false) && (addsUp || !row.labels.includes(true))
      : rows.length > 2 && 2 * size === all;
    sinceSum = isSum ? 0 : sinceSum + size;
    if (!isSum) above += size;
    return !isSum;
  });
}

/** @param {Paste} paste */
export function read({ text }) {
  /** @type {Row[]} */
  const rows = [];
  const problems = [];
  let layout;
  for (const { number, line } of records(text)) {
    if (HEADER.test(line)) {
      layout = layoutOf(line);
      const [input, read, written] = layout.columns;
      if (input.length === 1 && read.length === 1 && written.length > 0) continue;
      return [withoutShare(KIND, "One of the columns of input tokens is missing.")];
    }
    if (!layout || TOTAL_ROW.test(line) || !/\d/.test(line)) continue;
    const cells = splitCells(line, layout.separator);
    const [input, read, written, output] = layout.columns.map((columns) => {
      const counts = columns.map((column) => printedCount(cells[column]));
      return columns.length > 0 && counts.every(Boolean) ? sumCounts(counts) : undefined;
    });
    const fits =
      cells.length < layout.width ? output !== undefined : !cells.slice(layout.width).some(Boolean);
    if (!input || !read || !written || !fits) {
      // A note below the table has few cells. So has a row that was cut short, but it starts with a date.
      if (cells.length < layout.width && !DATE.test(cells[0])) continue;
      problems.push(notice("damagedCsvRow", { line: number }));
      continue;
    }
    const labels = layout.labels.map((column) => /\d/.test(cells[column] ?? ""));
    rows.push({ part: { input, read, written, output }, labels });
  }
  const parts = withoutSums(rows).map(({ part }) => part);
  const said = problems.length > 0 && { problems: problems.slice(0, MAX_PROBLEMS) };
  if (parts.length === 0) return [{ ...withoutShare(KIND, said ? DAMAGED : NO_TOKENS), ...said }];
  const sums = rows.length - parts.length;
  const workings = [
    `The counts of ${counted(parts.length, "row")} are added up${sums ? `, without ${counted(sums, "sum row")}` : ""}.`,
  ];
  const cautions = [
    OTHER_TRAFFIC,
    ...(said ? [notice("damagedParts", { count: problems.length, noun: "row" })] : []),
  ];
  return [{ ...readingOf(KIND, tallyOf(parts, "excludes"), { cautions, workings }), ...said }];
}
