// Entries from the rows of a table: one metric to a row (long), or one to a column (wide).

import { columnOf, looksNumeric, PUBLISHED_FIGURE, splitUnit } from "./entry.js";

/** @import { Entry } from "./entry.js" */
/** @typedef {{line: number, cells: string[], separator?: string, units?: string[]}} Row */

const SPLIT_BY_COMMA =
  "a comma may split this value in two. Put the value in quotes, or leave the comma out.";

/**
 * @param {Row} row
 * @param {Row} header
 */
const overflows = (row, header) => row.cells.slice(header.cells.length).some(Boolean);

/**
 * @param {Row} row
 * @param {Row} header Holds the metrics' names.
 * @param {(name: string) => boolean} isMetric
 * @returns {Entry[]}
 */
export function wideEntries(row, header, isMetric) {
  const problem = overflows(row, header) ? "this row has more cells than its header." : undefined;
  return header.cells.flatMap((name, column) => {
    const text = row.cells[column] ?? "";
    const unit = header.units?.[column];
    return isMetric(name) || (name && looksNumeric(text))
      ? [{ line: row.line, name, text, unit, problem }]
      : [];
  });
}

/**
 * @param {Row} row
 * @param {Row | undefined} header
 * @param {(name: string) => boolean} isMetric
 * @returns {Entry}
 */
export function longEntry(row, header, isMetric) {
  const { line, cells } = row;
  const headings = header?.cells ?? [];
  const nameColumn =
    [
      cells.findIndex(isMetric),
      columnOf(headings, "name"),
      cells.findIndex((cell) => cell && !looksNumeric(cell)),
    ].find((column) => column >= 0) ?? -1;
  const name = cells[nameColumn] ?? "";

  const numeric = cells.flatMap((cell, column) =>
    column !== nameColumn && looksNumeric(cell) ? [column] : [],
  );
  // A number before the name is a row number, unless the name ends the row.
  const candidates =
    nameColumn < cells.length - 1 ? numeric.filter((column) => column > nameColumn) : numeric;
  const headed = columnOf(headings, "value");
  const column = headed >= 0 ? headed : (candidates[0] ?? nameColumn + 1);
  const text = cells[column] ?? "";
  const next = cells[column + 1] ?? "";

  let problem;
  const nextHoldsWords = [columnOf(headings, "unit"), columnOf(headings, "note")].includes(column + 1);
  const isMisaligned = !header || overflows(row, header) || nextHoldsWords;
  if (
    row.separator === "," &&
    isMisaligned &&
    /^[^.]*\d$/.test(text) &&
    /^\d[\d.]* ?[a-z%]{0,7}$/i.test(next)
  ) {
    problem = SPLIT_BY_COMMA;
  } else if (headed < 0 && candidates.length > 1) {
    problem = "this row has several numbers. Keep one, or head its column “value”.";
  } else if (columnOf(headings, "citation") >= 0 && /^value$/i.test(headings[column])) {
    problem = PUBLISHED_FIGURE;
  }
  const beside = [column + 1, column - 1].find(
    (other) =>
      other > nameColumn &&
      !headings[other] &&
      /^[^\s\d]+$/.test(cells[other] ?? "") &&
      !isMetric(cells[other]),
  );
  const unit =
    cells[columnOf(headings, "unit")] || splitUnit(headings[column] ?? "").unit || cells[beside ?? -1];
  return { line, name, text, unit: unit || undefined, problem };
}
