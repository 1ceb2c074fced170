// Reads the CSV from Cursor's usage page. A row adds up all the calls for one message.

import { printedCount } from "../../core/counts.js";
import { notice } from "../../core/notice.js";
import { Unreadable } from "../../io/bytes.js";
import { countIn, timeIn } from "../../io/cell-values.js";
import { records, SUM_LABEL, separatorOf, splitCells } from "../../io/cells.js";
import { clean } from "../../io/clean.js";
import { decodeText } from "../../io/decode.js";
import { digestOf } from "../../io/digest.js";
import { Occurrences } from "../occurrences.js";

/** @import { CallEvent, LineTally, PickedFile, Thread, Usage } from "../../core/records.js" */
/** @typedef {Record<string, string | undefined>} Row Its cells, by the name of their column. */

/** @type {import("../contract.js").MergeRules} Rows have no id, so their date, model and counts are the key. */
export const MERGE_RULES = {};

/** By the letters of the heading. The others go by those letters. */
const COLUMNS = new Map([
  ["inputwcachewrite", "written"],
  ["inputwocachewrite", "fresh"],
  ["cacheread", "cached"],
  ["outputtokens", "output"],
  ["totaltokens", "total"],
  ["email", "user"],
]);
/** These are disjoint: "w/ Cache Write" is the writes alone. */
const COUNTS = ["written", "fresh", "cached", "output"];
const HEADING = /cache[\W_]{0,3}write/i;
/** Newer exports have a word here for what the plan includes. A spreadsheet may save a decimal comma. */
const DOLLARS = /^\$? ?(\d+(?:\.\d+|,\d\d?)?)$/;

/** @param {string} heading */
function columnOf(heading) {
  const letters = heading.toLowerCase().replace(/[^a-z]/g, "");
  return COLUMNS.get(letters) ?? letters;
}

/**
 * @param {Row} row
 * @param {boolean} isAligned Whether it has as many cells as there are headings.
 * @returns {Usage | undefined} Nothing if its counts cannot be trusted.
 */
function usageOf(row, isAligned) {
  // Only the total can show that a blank means zero.
  const [written, fresh, cached, output] = COUNTS.map((name) => countIn(row[name] || (row.total && "0")));
  const prompt = written + fresh + cached;
  const total = printedCount(row.total);
  const model = row.model?.toLowerCase() ?? "";
  const isSound = total
    ? Math.abs(prompt + output - total.value) <= total.slack
    : isAligned && !row.total && prompt + output >= 0;
  const reportedUsd = (isAligned && Number(DOLLARS.exec(row.cost ?? "")?.[1].replace(",", "."))) || undefined;
  return isSound ? { prompt, cached, written, output, cacheLogged: true, model, reportedUsd } : undefined;
}

/** One export: a line of headings, and the rows below it. */
class Table {
  #occurrences = new Occurrences();

  /**
   * @param {string} headings
   * @param {LineTally} tally
   */
  constructor(headings, tally) {
    this.separator = separatorOf(headings) ?? ",";
    this.columns = splitCells(headings, this.separator).map(columnOf);
    this.isComplete = COUNTS.every((name) => this.columns.filter((column) => column === name).length === 1);
    this.tally = tally;
  }

  /**
   * @param {string} line
   * @returns {{person: number | undefined, sum: CallEvent} | undefined}
   */
  read(line) {
    const cells = splitCells(line, this.separator);
    /** @type {Row} */
    const row = Object.fromEntries(this.columns.map((name, index) => [name, cells[index]]));
    const { date = "", model, user, kind = "" } = row;
    const isAligned = cells.length === this.columns.length;
    const isSumOfRows = !/\d/.test(date) && (cells.some((cell) => SUM_LABEL.test(cell)) || model === "");
    if (isSumOfRows || !/\w/.test(line)) return undefined;

    if (isAligned && [...COUNTS, "total"].every((name) => /^[-0]?$/.test(row[name] ?? ""))) {
      // Zeros say that no tokens were used. Blanks do not.
      if (row.output !== "0" && !/errored|aborted/i.test(kind)) this.tally.notices = [notice("blankRows")];
      return undefined;
    }
    const usage = this.isComplete ? usageOf(row, isAligned) : undefined;
    if (!usage) {
      this.tally.damaged += 1;
      return undefined;
    }
    // The export is in UTC. A spreadsheet's 02/11/2026 has two readings, and so gives no time.
    const written = timeIn(date, true);
    const time = "monthFirst" in written ? Number.NaN : written.time;
    const key = this.#occurrences.numbered(
      [time || date, usage.model, usage.prompt, usage.cached, usage.output].join(" "),
    );
    return {
      person: user ? digestOf(user.toLowerCase()) : undefined,
      sum: { kind: "call", key, time, end: time, usage, final: true, sums: Number.NaN },
    };
  }
}

/**
 * @param {PickedFile} picked
 * @param {string} _unnamed
 * @param {LineTally} tally
 * @returns {Promise<Thread[]>} One for each person.
 */
export async function readDocument({ file }, _unnamed, tally) {
  const text = clean(await decodeText(file)).normalize("NFKC");
  /** @type {Table | undefined} */
  let table;
  const rows = [];
  for (const { line } of records(text)) {
    if (HEADING.test(line)) table = new Table(line, tally);
    else rows.push(table?.read(line) ?? []);
  }
  const byPerson = Map.groupBy(rows.flat(), ({ person }) => person);
  if (byPerson.size === 0 && !table?.isComplete) throw new Unreadable("columns");
  return Array.from(byPerson, ([person, own]) => ({
    agent: "cursor",
    id: `usage ${person}`,
    ancestors: [],
    subagent: false,
    person,
    events: own.map(({ sum }) => sum),
  }));
}
