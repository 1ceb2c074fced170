// Statements from text that is not JSON: "name value" lines, lists and tables, in any mixture.

import { records } from "../../io/cells.js";
import { startsWithErrorCell } from "../error-cells.js";
import { isBlank } from "../quantity.js";
import { onlyUnit, splitUnit, unitInHeading } from "../unit-words.js";
import { tableStatements } from "./from-table.js";
import { labelledStatements } from "./labels.js";
import { splitLine } from "./line.js";
import { columnOf, hasRole, holdsNumber, isValueCell, looksNumeric } from "./statement.js";

/** @import { Statement } from "./statement.js" */
/** @import { Row, Table } from "./from-table.js" */
/** @import { Lone } from "./labels.js" */

const MAX_LINE_LENGTH = 5000;
const NOT_DATA = /^\s*sep=.\s*$/i;
const COMMENT = /^\s*(?:#{1,6}(?![#\t,;|]| \|)|\/\/)/;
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
    if (below.cells.some((cell, column) => isValueCell(cell) && isMetric(row.cells[column] ?? "")))
      return true;
  }
  return false;
}

/**
 * Whether a row that names no metric is a header, and not a title or one more row of the table.
 * @param {Row} row
 * @param {Table} table The one before it.
 */
function headsRows({ line, cells, separator }, { header, rows }) {
  if (cells.length < 2 || !cells.slice(1).some(Boolean)) return false;
  if (/^metrics?$/i.test(cells[0])) return true;
  if (cells.some((cell) => isValueCell(cell) || (cell && isBlank(cell)))) return false;
  if (columnOf(cells, "value") >= 0 || columnOf(cells, "name") >= 0) return true;
  if (header?.separator !== separator) return true;
  const last = rows.at(-1);
  return last ? line > last.line + 1 : columnOf(header?.cells ?? [], "name") < 0 && cells.every(Boolean);
}

/**
 * The unit that "unit: minutes" or "Times in minutes" gives to the figures around it.
 * @param {string} text
 * @param {(name: string) => boolean} isMetric
 */
function captionUnit(text, isMetric) {
  const [key, value] = text.split(/[:=]/).map((part) => part.trim());
  if (value) return hasRole(key, "unit") ? value : hasRole(key, "name") ? onlyUnit(value) : undefined;
  if (/^(?:in|metrics?) /i.test(key) && !/ {2}|\t/.test(key)) return onlyUnit(key.replace(/^metrics? /i, ""));
  const { name, unit } = splitUnit(key);
  return unit &&
    onlyUnit(unit) &&
    /\b(?:times|durations|lengths|values|figures|all)\b/i.test(name) &&
    !isMetric(key)
    ? unit
    : undefined;
}

/**
 * @param {string} written Without its comment sign.
 * @param {number} line
 * @param {(name: string) => boolean} isMetric
 * @returns {Statement[]}
 */
function commentStatements(written, line, isMetric) {
  const split = splitLine(written, undefined, isMetric);
  const pairs = "pairs" in split ? split.pairs : [{ name: split.cells[0], text: split.cells[1] ?? "" }];
  return pairs.map((pair) => ({ line, ...pair, aside: "comment" }));
}

/**
 * @param {string} text
 * @param {(name: string) => boolean} isMetric
 * @returns {Statement[]}
 */
export function statementsFromLines(text, isMetric) {
  const lines = [...records(text.replace(/\*\*|__|`/g, ""))].filter(
    ({ line }) => (/[\p{L}\p{N}%$]|^[-–—]$/u.test(line) || startsWithErrorCell(line)) && !NOT_DATA.test(line),
  );
  /** @type {Statement[]} */
  const statements = [];
  /** @type {Table[]} */
  const tables = [{ rows: [] }];
  /** @type {Lone[][]} */
  const runs = [[]];
  const captions = new Set();
  let hasMetric = false;
  let hasDecimalCommas = false;
  let titleEnd = 0;

  for (const [index, { number: line, line: whole }] of lines.entries()) {
    if (whole.length > MAX_LINE_LENGTH) {
      statements.push({ line, name: "", text: "", problem: { code: "typedLineTooLong" } });
      continue;
    }
    const written = startsWithErrorCell(whole) ? whole : whole.replace(COMMENT, "");
    const table = tables[tables.length - 1];
    const { header } = table;
    const run = runs[runs.length - 1];
    const split = splitLine(written, header, isMetric);
    const caption = captionUnit(written, isMetric);
    const isCommentedHeader = "cells" in split && split.cells.length > 1 && hasRole(split.cells[0], "name");
    if (caption) {
      captions.add(caption);
      continue;
    }
    if (written !== whole && !isCommentedHeader) {
      statements.push(...commentStatements(written, line, isMetric));
      if (!looksNumeric(written)) run.push({ line, text: written.trim() });
      continue;
    }
    if ("pairs" in split) {
      const pairs = split.pairs.filter((pair) => pair.text || split.pairs.length > 1);
      const heading =
        !table.isWide && table.rows.length === 0 && header?.cells.length === 2 && header.cells[1];
      const unit = heading ? unitInHeading(heading) : onlyUnit(run.at(-1)?.text ?? "");
      statements.push(...pairs.map((pair) => ({ line, unit, ...pair })));
      hasMetric ||= split.pairs.some(({ name }) => isMetric(name));
      if (pairs.some(({ name }) => isMetric(name))) runs.push([]);
      else run.push({ line, text: pairs.length > 0 ? written.trim() : `${split.pairs[0].name}:` });
      continue;
    }

    const row = { line, ...split };
    const filled = row.cells.filter(Boolean);
    const namesMetric = row.cells.some(isMetric);
    const isWords = !row.cells.some(isValueCell);
    const isInTable = header !== undefined && header.separator === row.separator;
    const isUnderHeader = isInTable && lines[index - 1].number === header.line;
    const opensWide =
      row.cells.length > 1 &&
      isWords &&
      namesMetric &&
      headsColumns(row, lines.slice(index + 1, index + 3), isMetric);
    if (
      isUnderHeader &&
      isWords &&
      !namesMetric &&
      (table.isWide ? filled.some(onlyUnit) : filled.every(onlyUnit))
    ) {
      header.units = row.cells;
    } else if (opensWide || (!namesMetric && headsRows(row, table))) {
      // What stood above the first header was the table's title.
      if (!hasMetric) titleEnd = line;
      tables.push({ header: row, isWide: opensWide, rows: [] });
      run.push({ line, text: written.trim() });
    } else if (!isInTable && filled.length === 1) {
      const [cell] = filled;
      run.push({ line, text: cell });
      const isStray =
        !namesMetric && !looksNumeric(cell) && !onlyUnit(cell) && (/\d/.test(cell) || holdsNumber(cell));
      if (isStray && !(holdsNumber(cell) && isMetric(run.at(-2)?.text ?? "")))
        statements.push({ line, name: "", text: cell });
    } else {
      const fitsHeader = isInTable && !(table.isWide && namesMetric);
      const continues = !header && table.rows[0]?.separator === row.separator;
      if (fitsHeader || continues) table.rows.push(row);
      else if (namesMetric || !isWords) tables.push({ rows: [row] });
      runs.push([]);
    }
    hasMetric ||= namesMetric;
    hasDecimalCommas ||= row.separator !== undefined && row.cells.some((cell) => DECIMAL_COMMA.test(cell));
  }

  const unit = [...captions].join(" or ") || undefined;
  return [
    ...statements,
    ...runs.flatMap((run) => labelledStatements(run, isMetric)),
    ...tables.flatMap((table) => tableStatements(table, isMetric)),
  ].map((statement) => ({
    ...statement,
    unit: statement.unit ?? unit,
    ...(statement.line < titleEnd && !statement.aside && !/[%$]/.test(statement.text) && { aside: "title" }),
    ...(hasDecimalCommas && { mark: "comma" }),
  }));
}
