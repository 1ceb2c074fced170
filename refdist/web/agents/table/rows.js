// Turns the lines of a table, delimited or JSON, into rows whose cells go by their column.

import { isJsonLine, SUM_LABEL, splitCells } from "../../io/cells.js";
import COLUMNS from "./columns.json" with { type: "json" };
import { COUNTS, headingNamed, headingsIn, membersIn } from "./headings.js";

/** @import { Column, Heading } from "./headings.js" */
/** @typedef {Partial<Record<Column, string>>} Row Without its blank cells. */
/** @typedef {"cells" | "json" | "twoValues" | "sum"} Fault */

const BLANK = /^(?:-*|null|none|nan|n\/a|na|\\N)$/i;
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
      return members ? this.#row(members) : "json";
    }
    const header = headingsIn(line);
    if (header) this.#header = header;
    for (const name of header?.names ?? []) this.#heading(name);
    if (header || !this.#header || RULE.test(line)) return undefined;
    const { separator, names } = this.#header;
    const cells = splitCells(line, separator);
    const fits = cells.length >= names.length && !cells.slice(names.length).some(Boolean);
    const row = fits ? this.#row(names.map((name, at) => [name, cells[at]])) : "cells";
    if (typeof row === "object" && /\d/.test(row.time ?? row.date ?? "")) return row;
    if (line.startsWith("#") && !(typeof row === "object" && row.output)) return undefined;
    const label = cells.find((cell) => /\p{L}/u.test(cell)) ?? "";
    if (!SUM_LABEL.test(label)) return row;
    // Where no row has a time, "fix the total" could be a session's name.
    const isClear =
      this.columns.has("time") || this.columns.has("date") || /^(grand )?\S+( \(.*)?$/i.test(label);
    return isClear ? undefined : "sum";
  }

  /** The columns that seem to stand under a heading that we do not know. Prompts may be short without them. */
  unknownCache() {
    const counts = [...this.#headings.keys()].filter(
      (name) =>
        /cach/i.test(name) && /token|read|writ|creat/i.test(name) && !/cost|price|usd|uncached/i.test(name),
    );
    const kinds = new Set(counts.map((name) => (/writ|creat/i.test(name) ? "written" : "cached")));
    return [...kinds].flatMap((kind) => (this.columns.has(kind) ? [] : COLUMNS[kind][0]));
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
   * @param {[name: string, cell: string][]} members
   * @returns {Row | Fault}
   */
  #row(members) {
    /** @type {Row} */
    const row = {};
    /** @type {Partial<Record<Column, number>>} */
    const ranks = {};
    for (const [name, cell] of members) {
      const heading = this.#heading(name);
      if (!heading || BLANK.test(cell)) continue;
      const { column, rank } = heading;
      if (column in row && row[column] !== cell && COUNTS.includes(column)) return "twoValues";
      if (rank >= (ranks[column] ?? Infinity)) continue;
      row[column] = cell;
      ranks[column] = rank;
    }
    return row;
  }
}
