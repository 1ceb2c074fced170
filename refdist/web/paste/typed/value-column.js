// Which column of a table holds the reader's own values. An empty cell there is unmeasured, and
// never a reason to take the number beside it.

import { isBlank } from "../quantity.js";
import { onlyUnit } from "../unit-words.js";
import { columnOf, hasRole, isPublished, isValueCell } from "./statement.js";

/** @typedef {{cells: string[], nameColumn: number}} NamedRow */

const MAX_COLUMNS = 100;
const isUnitName = (/** @type {string} */ cell) => /^(?:share|ratio|count|x|calls|turns)$/i.test(cell);
const DESCRIBES =
  /^(?:description|definition|statistic|kind|type|group|category|source|citation|population|date|period|agent|tool|model|verdict|#|n|no\.?)$/i;

/**
 * Whether a column describes the figures, as a source or a unit does, and so cannot hold them.
 * @param {string} heading
 */
export const describes = (heading) =>
  DESCRIBES.test(heading) || hasRole(heading, "name") || hasRole(heading, "unit") || hasRole(heading, "note");

/**
 * A number before the name is a row number, unless the name ends the row.
 * @param {NamedRow} row
 * @param {number} column
 */
const mayHoldValue = ({ cells, nameColumn }, column) =>
  column < cells.length && (nameColumn < cells.length - 1 ? column > nameColumn : column !== nameColumn);

/**
 * @param {string[]} headings
 * @param {NamedRow[]} rows
 * @returns {number[]} The columns that could be the reader's.
 */
export function headedColumns(headings, rows) {
  const headed = columnOf(headings, "value");
  if (headed >= 0) return [headed];
  const columns = headings.slice(0, MAX_COLUMNS).flatMap((heading, column) => {
    const cells = rows.filter((row) => mayHoldValue(row, column)).map((row) => row.cells[column]);
    return cells.length > 0 ? [{ heading, column, cells, hasNumber: cells.some(isValueCell) }] : [];
  });
  const lastNumbers = Math.max(...columns.map(({ column, hasNumber }) => (hasNumber ? column : -1)));
  const rivals = columns.filter(({ heading, column, cells, hasNumber }) => {
    if (describes(heading)) return false;
    if (hasNumber) return true;
    return heading && !cells.some(onlyUnit) && (column < lastNumbers || cells.every(isBlank));
  });
  const own = rivals.filter(({ heading }) => !isPublished(heading));
  const left = [own, rivals, columns.filter(({ hasNumber }) => hasNumber)].find(({ length }) => length > 0);
  return (left ?? []).map(({ column }) => column);
}

/**
 * For a row with no header. A cell between the name and the first number is a candidate too, since it may
 * stand for a missing value, unless it is a unit or another name of the metric.
 * @param {NamedRow} row
 * @param {(name: string) => boolean} isMetric
 * @returns {number[]} The columns that could be the reader's.
 */
export function unheadedColumns(row, isMetric) {
  const columns = [...row.cells.entries()].filter(([column]) => mayHoldValue(row, column));
  const values = columns.filter(([, cell]) => cell && (isValueCell(cell) || isBlank(cell)));
  const between = columns.filter(
    ([column, cell]) =>
      (column - values[0]?.[0]) * (column - row.nameColumn) < 0 &&
      !onlyUnit(cell) &&
      !isUnitName(cell) &&
      !isMetric(cell),
  );
  return [...between, ...values].map(([column]) => column);
}
