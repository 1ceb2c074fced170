// The Anthropic Console's usage export. Its input columns are disjoint, and are found by heading.

import { NO_TOKENS, readingOf, tallyOf, withoutShare } from "../../core/cached-share.js";
import { printedCount, sumCounts } from "../../core/counts.js";
import { counted } from "../../core/format.js";
import { records, separatorOf, splitCells } from "../../io/cells.js";

/** @import { Paste } from "../../agents/contract.js" */

const SOURCE = {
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
const DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d|^\d{5}$/;
const OTHER_TRAFFIC = "The export covers all use of its API keys, which may include more than coding agents.";

/**
 * @param {string} line
 * @returns {{separator: string, width: number, columns: number[][]}} Columns in the order of `COLUMNS`.
 */
function layoutOf(line) {
  const separator = separatorOf(line) ?? ",";
  const headings = splitCells(line, separator).map((heading) => heading.toLowerCase().replaceAll(" ", "_"));
  const columns = Object.values(COLUMNS).map((pattern) =>
    headings.flatMap((heading, column) => (pattern.test(heading) ? [column] : [])),
  );
  return { separator, width: headings.length, columns };
}

/** @param {Paste} paste */
export function read({ text }) {
  const parts = [];
  let layout;
  for (const { number, line } of records(text)) {
    if (HEADER.test(line)) {
      layout = layoutOf(line);
      const [input, read, written] = layout.columns;
      if (input.length === 1 && read.length === 1 && written.length > 0) continue;
      return [withoutShare(SOURCE, "One of the columns of input tokens is missing.")];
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
      const problem = `Line ${number}: a count of input tokens is blank, is not a whole number, or is in the wrong column.`;
      return [{ ...readingOf(SOURCE, undefined), problems: [problem] }];
    }
    parts.push({ input, read, written, output });
  }
  if (parts.length === 0) return [withoutShare(SOURCE, NO_TOKENS)];
  const workings = [`The counts of ${counted(parts.length, "row")} are added up.`];
  return [readingOf(SOURCE, tallyOf(parts, "excludes"), { cautions: [OTHER_TRAFFIC], workings })];
}
