// Turns a table's rows into calls, and refuses a table whose counts could be misread.

import { notice } from "../../core/notice.js";
import { Unreadable } from "../../io/bytes.js";
import { countIn } from "../../io/cell-values.js";
import { digestOf } from "../../io/digest.js";
import { PROMPTS } from "./headings.js";
import { Rows } from "./rows.js";
import { Times } from "./times.js";

/** @import { Code } from "../../core/notice.js" */
/** @import { CallEvent, LineTally, PickedFile } from "../../core/records.js" */
/** @import { Column } from "./headings.js" */
/** @import { Row } from "./rows.js" */
/** @typedef {{id: number, person?: number, isSession: boolean, events: CallEvent[]}} Group A session, or a person's other calls. */

/** Twice the largest context window. */
const MOST_TOKENS_IN_A_CALL = 20e6;
/** Where "1234.000" is written, "120.000" may be a hundred and twenty. */
const THREE_DECIMALS = /^(?:0|\d{4,})[.,]\d{3}$/;
/** A spreadsheet saves a long number as 1.79361E+12, so that different times and sessions become one. */
const ROUNDED = /^\d[.,]\d{1,5}E\+\d\d$/;
const LABELS = /** @type {const} */ (["time", "session", "user"]);

/**
 * @param {Code} code
 * @param {object} [fields]
 */
export const refusal = (code, fields) => new Unreadable("table", notice(code, fields));

export class Calls {
  /** @type {Map<number, Group>} */
  groups = new Map();
  times = new Times();
  /** Of the calls, whatever their order. */
  digest = 0;
  #rows = new Rows();
  #tally;
  /** @type {Map<string, string>} One copy of each name, for a million rows. */
  #models = new Map();
  /** @type {{count: number, line?: number, fault?: string, column?: string}} With the first one's details. */
  #faulty = { count: 0 };
  #sum = { rows: 0, prompt: 0, output: 0, cache: 0, hasReads: false, hasLabels: false };
  /** @type {Map<Column, number>} For each column of prompts in use, a line with more cached tokens, or 0. */
  #exceeded = new Map();

  /** @param {LineTally} tally */
  constructor(tally) {
    this.#tally = tally;
  }

  /** @param {Column} column */
  has = (column) => this.#rows.columns.has(column);

  /**
   * @param {string} text
   * @param {number} line
   */
  read(text, line) {
    const row = this.#rows.read(text);
    if (typeof row === "string") return this.#leaveOut(line, row);
    if (!row) return;
    const source = PROMPTS.find((column) => column in row) ?? PROMPTS.find(this.has) ?? "prompt";
    /** @type {Column[]} */
    const columns = [source, "output", "cached", "written"];
    if (columns.every((column) => /^0?$/.test(row[column] ?? ""))) {
      this.#tally.uncounted += 1;
      return;
    }
    const counts = columns.map((column, at) => countIn(row[column] ?? (at < 2 ? "" : "0")));
    if (columns.some((column) => THREE_DECIMALS.test(row[column] ?? "")))
      throw refusal("decimalCounts", { line });
    const rounded = LABELS.find((column) => ROUNDED.test(row[column] ?? ""));
    if (rounded) throw refusal("roundedCells", { line, column: this.#rows.columns.get(rounded) });
    const unread = columns[counts.findIndex(Number.isNaN)];
    if (unread) return this.#leaveOut(line, "count", this.#rows.columns.get(unread));
    if (countIn(row.calls ?? "1") > 1 || Math.max(...counts) > MOST_TOKENS_IN_A_CALL) {
      if (!this.#isTotal(row, counts)) throw refusal("rowsAreSums", { line });
    } else if (!this.#isTotal(row, counts)) this.#add(row, source, counts, line);
  }

  /**
   * A spreadsheet's row of totals need not say that it is one.
   * @param {Row} row
   * @param {number[]} counts
   */
  #isTotal({ time, date, session, model, user }, [prompt, output]) {
    const sum = this.#sum;
    const isLabelled = Boolean(time ?? date ?? session ?? model ?? user);
    sum.hasLabels ||= isLabelled;
    return (
      !isLabelled && sum.rows > (sum.hasLabels ? 0 : 2) && prompt === sum.prompt && output === sum.output
    );
  }

  /**
   * @param {number} line
   * @param {string} fault
   * @param {string} [column]
   */
  #leaveOut(line, fault, column) {
    this.#faulty = { line, fault, column, ...this.#faulty, count: this.#faulty.count + 1 };
  }

  /**
   * @param {Row} row
   * @param {Column} source The column that its prompt is from.
   * @param {number[]} counts
   * @param {number} line
   */
  #add(row, source, counts, line) {
    // As 32-bit integers, counts take no memory of their own.
    const [prompt, output, cached, written] = new Int32Array(counts);
    const sum = this.#sum;
    sum.rows += 1;
    sum.prompt += prompt;
    sum.output += output;
    sum.cache += cached + written;
    sum.hasReads ||= "cached" in row;
    if (!this.#exceeded.get(source)) this.#exceeded.set(source, cached + written > prompt ? line : 0);

    const name = row.model ?? "";
    const model = this.#models.get(name) ?? name.toLowerCase();
    this.#models.set(name, model);
    const usage = { prompt, cached, written, output, cacheLogged: "cached" in row, model };
    /** @type {CallEvent} */
    const call = { kind: "call", key: "", time: Number.NaN, end: Number.NaN, usage, final: true };
    this.times.set(call, row, line);

    const person = row.user ? digestOf(row.user.toLowerCase()) : undefined;
    const id = digestOf(`${person} ${row.session ?? ""}`);
    const group = this.groups.get(id) ?? { id, person, isSession: "session" in row, events: [] };
    this.groups.set(id, group);
    group.events.push(call);
    this.digest =
      (this.digest + digestOf(`${id} ${call.time} ${model} ${prompt} ${cached} ${output}`)) % 2 ** 52;
  }

  /**
   * Whether the counts of prompts leave out the cache.
   * @param {PickedFile["inputHoldsCache"]} answer
   */
  #excludesCache(answer) {
    if (this.#sum.cache === 0) return this.#exceeded.has("uncached");
    const [[source, line], other] = this.#exceeded;
    const column = this.#rows.columns.get(source);
    if (other) throw refusal("twoPromptColumns", { columns: [column, this.#rows.columns.get(other[0])] });
    if (source === "prompt" && line) throw refusal("cacheOverPrompt", { line, column });
    if (source === "uncached" || line) return true;
    if (source === "input" && answer === undefined) throw refusal("inputOrPrompt", { column });
    return source === "input" && !answer;
  }

  /**
   * Completes the calls with what takes every row to know.
   * @param {PickedFile["inputHoldsCache"]} answer
   */
  finish(answer) {
    const missing = [
      ...(PROMPTS.some(this.has) ? [] : ["prompt_tokens"]),
      ...(this.has("output") ? [] : ["output_tokens"]),
      ...(this.has("input") || this.has("uncached") ? this.#rows.unknownCache() : []),
    ];
    if (missing.length) throw refusal("missingColumns", { columns: missing });
    if (this.#sum.rows === 0) throw refusal(this.#faulty.count ? "faultyRows" : "noRows", this.#faulty);
    const excludesCache = this.#excludesCache(answer);
    if (excludesCache && !this.has("cached"))
      throw refusal("missingColumns", { columns: ["cache_read_tokens"] });
    for (const { events } of this.groups.values()) {
      for (const { usage } of events) {
        if (excludesCache) usage.prompt += usage.cached + (usage.written ?? 0);
        if (!this.#sum.hasReads) usage.cached = Number.NaN;
      }
    }
    this.#tally.notices = [
      ...(this.#faulty.count ? [notice("faultyRows", this.#faulty)] : []),
      ...this.times.settle(),
    ];
  }
}
