// Turns the lines of a table, delimited or JSON, into rows whose cells go by their column.

import { splitCells } from "../../io/cells.js";
import { COUNTS, headingNamed, headingsIn, isJsonLine, membersIn } from "./headings.js";

/** @import { Column, Heading } from "./headings.js" */
/** @typedef {Partial<Record<Column, string>>} Row Without its blank cells. */
/** @typedef {"cells" | "json" | "twoValues"} Fault */

const BLANK = /^(?:-*|null|none|nan|n\/a|na|\\N)$/i;
const SUM_LABEL = /^(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|average|mean)(?: \(.*\))?:?$/i;
const RULE = /^[\s\-=:|+,;"]*$/;

export class Rows {
  /** @type {Map<Column, string>} The columns met so far, each as the table spells it. */
  columns = new Map();
  /** @type {Map<string, Heading | undefined>} */
  #headings = new Map();
  /** @type {ReturnType<typeof headingsIn>} */
  #header;
  #isJson = false;

  /**
   * @param {string} line
   * @returns {Row | Fault | undefined} Nothing for a title, headings, an empty row or a row of totals.
   */
  read(line) {
    if (!this.#header && isJsonLine(line)) this.#isJson = true;
    if (this.#isJson) {
      const members = membersIn(line);
      const textOf = (/** @type {unknown} */ value) => (typeof value === "object" ? "" : String(value ?? ""));
      if (!members) return "json";
      return this.#row(
        members.map(([name]) => name),
        members.map(([, value]) => textOf(value).trim()),
      );
    }
    const header = headingsIn(line);
    if (header) this.#header = header;
    for (const name of header?.names ?? []) this.#heading(name);
    if (header || !this.#header || RULE.test(line) || line.startsWith("#")) return undefined;
    const { separator, names } = this.#header;
    const cells = splitCells(line, separator);
    const fits = cells.length >= names.length && !cells.slice(names.length).some(Boolean);
    const row = fits ? this.#row(names, cells) : "cells";
    const isDated = typeof row === "object" && /\d/.test(row.time ?? row.date ?? "");
    return !isDated && cells.some((cell) => SUM_LABEL.test(cell)) ? undefined : row;
  }

  /** @param {string} name */
  #heading(name) {
    if (!this.#headings.has(name)) {
      const heading = headingNamed(name);
      this.#headings.set(name, heading);
      if (heading && !this.columns.has(heading.column)) this.columns.set(heading.column, name);
    }
    return this.#headings.get(name);
  }

  /**
   * @param {string[]} names
   * @param {string[]} cells
   * @returns {Row | Fault}
   */
  #row(names, cells) {
    /** @type {Row} */
    const row = {};
    /** @type {Partial<Record<Column, number>>} */
    const ranks = {};
    for (const [at, name] of names.entries()) {
      const heading = this.#heading(name);
      if (!heading || BLANK.test(cells[at])) continue;
      const { column, rank } = heading;
      if (column in row && row[column] !== cells[at] && COUNTS.includes(column)) return "twoValues";
      if (rank >= (ranks[column] ?? Infinity)) continue;
      row[column] = cells[at];
      ranks[column] = rank;
    }
    return row;
  }
}
