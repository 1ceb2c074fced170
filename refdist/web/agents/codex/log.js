// Tells which thread each entry of a Codex rollout belongs to.

import { textOf, timeOf } from "../../io/fields.js";
import { idInName, rejoinHeadless } from "./headless.js";
import { ThreadReader } from "./thread.js";

/** @import { LineTally } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

export { FIELDS } from "./fields.js";

/** @type {import("../contract.js").MergeRules} A fork names its parent, and opens with a copy of its history. */
export const MERGE_RULES = { assemble: rejoinHeadless, keysAmongRelatives: true, copiesOnlyAtStart: true };

export class Reader {
  /** @type {ThreadReader[]} More than one only where logs were joined into one file. */
  #threads = [];

  /**
   * @param {string} session Stands in where the log does not name its session.
   * @param {LineTally} tally
   */
  constructor(session, tally) {
    this.session = session;
    this.tally = tally;
  }

  /** @param {Entry} entry */
  read(entry) {
    const reader = this.#threads.at(-1) ?? this.#openDamagedFork(entry);
    if (entry.type !== "session_meta") (reader ?? this.#open({}, Number.NaN)).read(entry);
    else if (!reader || this.#opensAnother(reader, entry)) this.#open(entry.payload, timeOf(entry.timestamp));
    else if (textOf(entry.payload.id) && entry.payload.id !== reader.thread.id)
      reader.addAncestor(entry.payload);
  }

  finish() {
    return this.#threads.map((reader) => reader.finish());
  }

  /**
   * The first `session_meta` names the thread, and those in the history it opens with are its ancestors'.
   * @param {ThreadReader} reader
   * @param {Entry} entry
   */
  #opensAnother({ thread, openedAt, hasOwnCall }, { payload, timestamp }) {
    if (thread.events.length === 0) return false;
    if (thread.ancestors.includes(payload.id)) return hasOwnCall;
    return payload.id !== thread.id || timeOf(timestamp) === openedAt;
  }

  /**
   * After a damaged first line, a `session_meta` that disagrees with the file's name is the parent's.
   * @param {Entry} entry
   */
  #openDamagedFork({ type, payload, timestamp }) {
    const id = this.tally.damaged && type === "session_meta" && idInName(this.session);
    return id && id !== payload.id ? this.#open({ id }, timeOf(timestamp)) : undefined;
  }

  /**
   * @param {Entry} meta
   * @param {number} time
   */
  #open(meta, time) {
    const reader = new ThreadReader(
      textOf(meta.id) || idInName(this.session) || this.session,
      meta,
      time,
      this.tally,
    );
    this.#threads.push(reader);
    return reader;
  }
}
