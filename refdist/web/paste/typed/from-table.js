// Statements from the rows of a table: one metric to a row (long), or one to a column (wide).

import { onlyUnit, unitInHeading } from "../unit-words.js";
import { isOtherStatistic } from "./qualifiers.js";
import { columnOf, hasRole, isPublished, isValueCell, looksNumeric } from "./statement.js";
import { describes, headedColumns, unheadedColumns } from "./value-column.js";

/** @import { Statement } from "./statement.js" */
/** @typedef {{line: number, cells: string[], separator?: string, units?: string[]}} Row */
/** @typedef {Row & {unitColumn: number, isCited: boolean}} Header */
/** @typedef {{header?: Row, isWide?: boolean, rows: Row[]}} Table */

/**
 * @param {Row} row
 * @param {Row} header
 */
const overflows = (row, header) => row.cells.slice(header.cells.length).some(Boolean);

/**
 * @param {Row} row
 * @param {Row} header
 */
const lostACell = (row, header) =>
  row.separator === "  " && header.cells.slice(row.cells.length).some((heading) => !describes(heading));

/**
 * @param {Row[]} rows
 * @param {Row} header Holds the metrics' names.
 * @param {(name: string) => boolean} isMetric
 * @returns {Statement[]}
 */
function wideStatements(rows, header, isMetric) {
  const own = rows.filter(({ cells }) => hasRole(cells[0], "value"));
  const unitColumn = columnOf(header.cells, "unit");
  return (own.length > 0 ? own : rows).flatMap((row) => {
    /** @type {Statement["problem"]} */
    let problem;
    if (overflows(row, header)) problem = { code: "extraCells" };
    else if (lostACell(row, header)) problem = { code: "emptyCell" };
    else if (isPublished(row.cells[0])) problem = { code: "publishedFigure" };
    else if (isOtherStatistic(row.cells[0])) problem = { code: "otherStatistic", statistic: row.cells[0] };
    return header.cells.flatMap((name, column) => {
      const text = row.cells[column] ?? "";
      const unit = header.units?.[column] || row.cells[unitColumn] || undefined;
      return isMetric(name) || (name && looksNumeric(text))
        ? [{ line: row.line, name, text, unit, problem }]
        : [];
    });
  });
}

/**
 * @param {Row & {nameColumn: number}} row
 * @param {number[]} candidates The columns that could be the reader's.
 * @param {Header | undefined} header
 * @param {(name: string) => boolean} isMetric
 * @returns {Statement}
 */
function longStatement(row, candidates, header, isMetric) {
  const { line, cells, nameColumn } = row;
  const headings = header?.cells ?? [];
  const column = candidates[0] ?? nameColumn + 1;
  const heading = headings[column] ?? "";
  const name = cells[nameColumn] ?? (hasRole(heading, "value") ? "" : heading);
  const text = cells[column] ?? "";
  const next = cells[column + 1] ?? "";

  const statistic = [heading, ...cells.filter((_, other) => other !== nameColumn)].find(isOtherStatistic);

  /** @type {Statement["problem"]} */
  let problem;
  const isMisaligned = !header || overflows(row, header) || describes(headings[column + 1] ?? "");
  if (
    row.separator === "," &&
    isMisaligned &&
    /^[^.]*\d$/.test(text) &&
    /^\d[\d.]* ?[a-z%]{0,7}$/i.test(next)
  ) {
    problem = { code: "commaSplitsCell" };
  } else if (candidates.length > 1) {
    problem = { code: header ? "severalColumns" : "severalCells" };
  } else if (statistic) {
    problem = { code: "otherStatistic", statistic };
  } else if (isPublished(heading) || (header?.isCited && /^value$/i.test(heading))) {
    problem = { code: "publishedFigure" };
  } else if (header && cells.length > 1 && lostACell(row, header)) {
    problem = { code: "emptyCell" };
  } else if (header && !hasRole(heading, "value") && cells.slice(headings.length).some(looksNumeric)) {
    problem = { code: "extraCells" };
  }
  const beside = [column + 1, column - 1].find(
    (other) =>
      other > nameColumn &&
      (headings[other] ? onlyUnit(cells[other] ?? "") : /^[^\s\d]+$/.test(cells[other] ?? "")) &&
      !isMetric(cells[other]),
  );
  const unit =
    cells[header?.unitColumn ?? -1] ||
    cells[beside ?? -1] ||
    header?.units?.[column] ||
    unitInHeading(heading);
  const rivals = problem?.code === "severalCells" && { rivals: candidates.map((each) => cells[each]) };
  return { line, name, text, unit: unit || undefined, problem, ...rivals };
}

/**
 * @param {Table} table
 * @param {(name: string) => boolean} isMetric
 * @returns {Statement[]}
 */
export function tableStatements({ header, isWide, rows }, isMetric) {
  if (header && isWide) return wideStatements(rows, header, isMetric);
  const headedName = columnOf(header?.cells ?? [], "name");
  const named = rows.map((row) => {
    const { cells } = row;
    const columns = [
      cells.findIndex(isMetric),
      headedName,
      cells.findIndex((cell) => cell && !isValueCell(cell)),
    ];
    return { ...row, nameColumn: columns.find((column) => column >= 0) ?? -1 };
  });
  const shared = header && headedColumns(header.cells, named);
  const candidates = named.map((row) => shared ?? unheadedColumns(row, isMetric));
  const described = header && {
    ...header,
    unitColumn: columnOf(header.cells, "unit"),
    isCited: columnOf(header.cells, "citation") >= 0,
  };
  return named.map((row, index) => longStatement(row, candidates[index], described, isMetric));
}
