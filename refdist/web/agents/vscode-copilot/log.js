// VS Code tells of a chat in a debug log, if that is switched on, and always in a journal without tokens.

import { DEBUG_FIELDS, DebugLog, withChildrenLinked } from "./debug-log.js";
import { JOURNAL_FIELDS, Journal } from "./journal.js";

/** @import { LineTally, Thread } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

export const FIELDS = { ...DEBUG_FIELDS, ...JOURNAL_FIELDS };

/** @param {Thread[]} threads */
function assemble(threads) {
  const debugLogs = withChildrenLinked(threads.filter((thread) => "children" in thread));
  const logged = new Set(
    debugLogs.filter(({ events }) => events.some(({ kind }) => kind === "call")).map(({ id }) => id),
  );
  const journals = threads.filter((thread) => !("children" in thread || logged.has(thread.id)));
  const journalled = new Set(journals.map(({ id }) => id));
  return [...debugLogs.filter(({ id }) => !journalled.has(id)), ...journals];
}

/** @type {import("../contract.js").MergeRules} */
export const MERGE_RULES = { assemble };

export class Reader {
  /**
   * @param {string} unnamed
   * @param {LineTally} tally
   */
  constructor(unnamed, tally) {
    this.debugLog = new DebugLog(unnamed, tally);
    this.journal = new Journal(unnamed, tally);
  }

  /** @param {Entry} entry */
  read(entry) {
    (typeof entry.sid === "string" ? this.debugLog : this.journal).read(entry);
  }

  finish() {
    return [...this.debugLog.finish(), ...this.journal.finish()];
  }
}
