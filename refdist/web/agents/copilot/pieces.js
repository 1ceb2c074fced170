// What each of a Copilot CLI session's prompts gained since the call before it.

import { amountOf, objectsOf } from "../../io/fields.js";

/** @import { CallEvent, Piece } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

/** After these, prompts hold conversation from elsewhere. */
const IMPORTS = new Set(["session.handoff", "session.import_legacy"]);

export class Pieces {
  /** @type {Piece[]} */
  #pending = [];
  /** @type {Map<CallEvent, Piece[]>} */
  #before = new Map();
  /** @type {Piece[] | undefined} Work goes on during a compaction, which keeps what that adds. */
  #kept;
  #systemBytes = 0;
  #firstRequestBytes = Number.NaN;
  /** An attachment's bytes are in the request and not in the log, so they would pass for definitions. */
  #opensWithAttachment = false;
  #imported = false;

  /**
   * @param {string} type
   * @param {Entry} data
   * @param {boolean} isTyped
   */
  read(type, data, isTyped) {
    const isOpening = this.#before.size === 0;
    if (type === "user.message") {
      this.#add([isTyped ? "prompt" : "injected", data.transformedContentSize ?? data.contentSize ?? 0]);
      this.#opensWithAttachment ||= isOpening && objectsOf(data.attachments).length > 0;
    } else if (type === "tool.execution_complete") {
      this.#add(["result", data.result?.contentSize ?? data.error?.messageSize ?? 0]);
    } else if (type === "system.notification") {
      this.#add(["injected", data.contentSize ?? 0]);
    } else if (type === "system.message") {
      if (data.role === "developer") this.#add(["developer", data.contentSize ?? 0]);
      else if (isOpening) this.#systemBytes = data.contentSize ?? 0;
    } else if (type === "assistant.message") {
      const sizes = [data.contentSize, ...objectsOf(data.toolRequests).map((tool) => tool.argumentsSize)];
      this.#kept?.push(["reply", sizes.reduce((sum, size = 0) => sum + size, 0)]);
    } else if (type === "session.compaction_start") {
      this.#kept = [];
    } else if (type === "session.compaction_complete") {
      if (data.success) this.#pending = [["summary", data.summaryContentSize ?? 0], ...(this.#kept ?? [])];
      this.#kept = undefined;
    } else if (IMPORTS.has(type)) {
      this.#imported = true;
    }
  }

  /** @param {CallEvent} call One that has just begun. */
  cutAt(call) {
    this.#before.set(call, this.#pending);
    this.#pending = [];
  }

  /**
   * @param {CallEvent} call
   * @param {Entry} usage Its record.
   */
  noteRecord(call, { requestBodyBytes }) {
    if (call === this.#before.keys().next().value) this.#firstRequestBytes = amountOf(requestBodyBytes);
  }

  /**
   * Gives the calls their pieces. Without the first request's size, its prompt stays one opening.
   * @param {boolean} inherits
   */
  finish(inherits) {
    if (!this.#before.size) return;
    for (const [call, pieces] of this.#before) call.added = pieces;
    const [[first, others]] = this.#before;
    const definitions = others.reduce(
      (rest, [, bytes]) => rest - bytes,
      this.#firstRequestBytes - this.#systemBytes,
    );
    if (this.#systemBytes && definitions > 0 && !this.#opensWithAttachment)
      first.added = [["system", this.#systemBytes], ["definitions", definitions], ...others];
    if (inherits || this.#imported) first.inherits = true;
  }

  /** @param {Piece} piece */
  #add(piece) {
    this.#pending.push(piece);
    this.#kept?.push(piece);
  }
}
