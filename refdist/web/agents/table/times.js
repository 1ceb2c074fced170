// The times of a table's calls. Whether the day or the month comes first takes the whole column to know.

import { notice } from "../../core/notice.js";
import { timeIn } from "../../io/cell-values.js";

/** @import { CallEvent } from "../../core/records.js" */
/** @import { Row } from "./rows.js" */

export class Times {
  /** Whether some are dates alone, which give neither an order nor a duration. */
  hasBareDates = false;
  /** @type {CallEvent[]} Those whose date could start with either. */
  #open = [];
  /** @type {number[]} */
  #monthFirst = [];
  /** @type {Partial<Record<"dayFirst" | "monthFirst" | "either" | "unread", number>>} The first line of each kind. */
  #lines = {};

  /**
   * @param {CallEvent} call Gets its time.
   * @param {Row} row
   * @param {number} line
   */
  set(call, { date, time: clock }, line) {
    const text = date && clock && /^\d\d?:/.test(clock) ? `${date} ${clock}` : (clock ?? date);
    if (!text) return;
    const { time, hasClock, monthFirst } = timeIn(text);
    call.time = call.end = time;
    if (!time && !monthFirst) {
      this.#lines.unread ??= line;
      return;
    }
    this.hasBareDates ||= !hasClock;
    if (monthFirst === undefined || monthFirst === time) return;
    this.#lines[time && monthFirst ? "either" : time ? "dayFirst" : "monthFirst"] ??= line;
    this.#open.push(call);
    this.#monthFirst.push(monthFirst);
  }

  /** Settles the open dates, or takes them out. Returns what there is to say. */
  settle() {
    const { dayFirst, monthFirst, either, unread } = this.#lines;
    const isClear = Boolean(dayFirst) !== Boolean(monthFirst);
    for (const [at, call] of this.#open.entries()) {
      if (!isClear || monthFirst) call.time = call.end = isClear ? this.#monthFirst[at] : Number.NaN;
    }
    return [
      ...(this.#open.length && !isClear ? [notice("dayOrMonth", { line: either ?? monthFirst })] : []),
      ...(unread ? [notice("unreadTimes", { line: unread })] : []),
    ];
  }
}
