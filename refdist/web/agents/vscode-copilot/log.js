// VS Code tells of a chat in a debug log, if that is switched on, and always in a journal without tokens.

import { assemble } from "./assemble.js";
import { DEBUG_FIELDS, DebugLog } from "./debug-log.js";
import { JOURNAL_FIELDS, Journal } from "./journal.js";

/** @import { LineTally } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

export const FIELDS = { ...DEBUG_FIELDS, ...JOURNAL_FIELDS };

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
    if (typeof entry.sid === "string") this.debugLog.read(entry);
    else this.journal.read(Array.isArray(entry.requests) ? { kind: 0, v: entry } : entry);
  }

  finish() {
    return [...this.debugLog.finish(), ...this.journal.finish()];
  }
}
