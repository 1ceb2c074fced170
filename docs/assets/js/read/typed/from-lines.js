// Entries from text that is not JSON: "name value" lines, lists and tables, in any mixture.

import { records } from "../cells.js";
import { columnOf, looksNumeric } from "./entry.js";
import { longEntry, wideEntries } from "./from-table.js";
import { splitLine } from "./line.js";

/** @import { Entry } from "./entry.js" */
/** @import { Row } from "./from-table.js" */

const MAX_LINE_LENGTH = 5000;
const NOT_DATA = /^\s*(?:#(?![\t,;|])|\/\/|sep=.\s*$)/i;
const DECIMAL_COMMA = /^\D{0,2}(?:0,\d+|\d+,(?:\d\d?|\d{4,}))\D{0,8}$/;

/**
 * Whether numbers stand under the row's names, perhaps after a row of units.
 * @param {Row} row
 * @param {{line: string}[]} following
 * @param {(name: string) => boolean} isMetric
 */
function headsColumns(row, following, isMetric) {
  for (const { line } of following) {
    const below = splitLine(line.slice(0, MAX_LINE_LENGTH), row, isMetric);
    if ("pairs" in below || below.cells.some(isMetric)) return false;
    if (below.cells.some((cell, column) => looksNumeric(cell) && isMetric(row.cells[column] ?? "")))
      return true;
  }
  return false;
}

/**
 * @param {string} text
 * @param {(name: string) => boolean} isMetric
 * @returns {Entry[]}
 */
export function entriesFromLines(text, isMetric) {
  const lines = [...records(text.replace(/\*\*|__|`/g, ""))].filter(
    ({ line }) => /[\p{L}\p{N}]/u.test(line) && !NOT_DATA.test(line),
  );
  /** @type {Entry[]} */
  let entries = [];
  /** @type {Row | undefined} */
  let header;
  let isWide = false;
  let hasMetric = false;
  let hasDecimalCommas = false;

  for (const [index, { number: line, line: written }] of lines.entries()) {
    if (written.length > MAX_LINE_LENGTH) {
      entries.push({ line, name: "", text: "", problem: "this line is too long to be a figure." });
      continue;
    }
    const split = splitLine(written, header, isMetric);
    if ("pairs" in split) {
      for (const pair of split.pairs) {
        if (isMetric(pair.name) || /\d/.test(pair.text)) entries.push({ line, ...pair });
        hasMetric ||= isMetric(pair.name);
      }
      continue;
    }

    const row = { line, ...split };
    const namesMetric = row.cells.some(isMetric);
    const isWords = !row.cells.some(looksNumeric);
    const isHeadings = isWords && !namesMetric && row.cells.filter(Boolean).length > 1;
    const opensLong = isHeadings && (!hasMetric || columnOf(row.cells, "value") >= 0);
    const opensWide =
      isWords && namesMetric && headsColumns(row, lines.slice(index + 1, index + 3), isMetric);
    if (opensLong || opensWide) {
      // What stood above the first header was the table's title.
      if (!hasMetric) entries = [];
      [header, isWide] = [row, opensWide];
    } else if (header && isWide && !namesMetric && row.separator === header.separator) {
      if (isWords && lines[index - 1].number === header.line) header.units = row.cells;
      else entries.push(...wideEntries(row, header, isMetric));
    } else if (namesMetric || (row.separator && !isWords)) {
      entries.push(longEntry(row, isWide ? undefined : header, isMetric));
    } else if (!row.separator && /\d/.test(written)) {
      entries.push({ line, name: "", text: row.cells[0] });
    }
    hasMetric ||= namesMetric;
    hasDecimalCommas ||= row.separator !== undefined && row.cells.some((cell) => DECIMAL_COMMA.test(cell));
  }
  return hasDecimalCommas ? entries.map((entry) => ({ ...entry, mark: "comma" })) : entries;
}
