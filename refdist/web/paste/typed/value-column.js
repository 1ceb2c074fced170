// Which column of a table holds the reader's own values. An empty cell there is unmeasured, and
// never a reason to take the number beside it.

import { isBlank } from "../quantity.js";
import { onlyUnit } from "../unit-words.js";
import { columnOf, hasRole, isPublished, looksNumeric } from "./entry.js";

/** @typedef {{cells: string[], nameColumn: number}} NamedRow */

const MAX_COLUMNS = 100;
const DESCRIBES =
  /^(?:description|definition|statistic|kind|type|group|category|source|citation|population|date|period|agent|tool|model|verdict|#|n|no\.?)$/i;

/**
 * Whether a heading stands over words about the figures.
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
    return cells.length > 0 ? [{ heading, column, cells, hasNumber: cells.some(looksNumeric) }] : [];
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
 * Without headings, each row has to show its value by itself.
 * @param {NamedRow[]} rows
 * @param {string | undefined} separator
 * @returns {number[][]} For each row, the columns that could be the reader's.
 */
export function unheadedColumns(rows, separator) {
  const filled = rows.map((row) =>
    row.cells.flatMap((cell, column) =>
      cell && mayHoldValue(row, column) && (looksNumeric(cell) || isBlank(cell)) ? [column] : [],
    ),
  );
  const contested = new Set(filled.filter(({ length }) => length > 1).flat());
  return rows.map((row, index) => {
    const [first] = filled[index];
    if (filled[index].length !== 1) return filled[index];
    // Several tabs may only align a value.
    const hasGap = row.cells.some(
      (cell, column) =>
        !cell &&
        mayHoldValue(row, column) &&
        (contested.has(column) || (column < first && separator !== "\t")),
    );
    return hasGap ? [first, first + 1] : [first];
  });
}
