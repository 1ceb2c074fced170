// Works out what each call of a main thread added to the prompt: which parts, and of how many bytes.

import { textOf } from "../../io/fields.js";

/** @import { CallEvent, Part, Piece } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */
/** @import { Author } from "./authors.js" */

/**
 * A logged message. Its part is provisional until the call that sends it.
 * @typedef {{part: Part, bytes: number, isCommand: boolean}} Message
 */

/** Older versions log no `rendered`. These attachments bring text back after a compaction, in every version. */
const RESTORED = new Set(["file", "invoked_skills", "plan_file_reference"]);

/** @param {Entry} entry */
function bytesOf({ message, attachment, renderedSize, attachmentSize = 0, contentSize }) {
  if (!attachment) return message?.contentSize ?? contentSize ?? 0;
  return renderedSize ?? attachment.promptSize ?? (RESTORED.has(attachment.type) ? attachmentSize : 0);
}

export class Pieces {
  /** @type {Map<string, Message | undefined>} Every row so far, by uuid, as a compaction may keep it. */
  #logged = new Map();
  /** @type {Message[]} */
  #unsent = [];
  /** @type {Map<string, {unsent: Message[], length: number, compactions: number}>} How things stood after each row that a prompt follows. */
  #branches = new Map();
  #compactions = 0;
  /** The largest size so far, and how much of it has been given to a call. */
  #shape = { system: { bytes: 0, given: 0 }, definitions: { bytes: 0, given: 0 } };
  #sendsSystemMessages = false;
  #followsCompaction = false;
  /** @type {boolean | undefined} */
  #inherits;
  #hasText = false;
  #hasCalled = false;

  /** @param {Entry} entry Any row of the thread, before the methods below get it. */
  note(entry) {
    if (entry.parentUuid !== undefined) this.#inherits ??= Boolean(entry.parentUuid);
    if (entry.type === "api-request-shape") {
      this.#noteSize("system", entry.shape?.systemSize);
      this.#noteSize("definitions", entry.shape?.toolsSize);
    } else if (entry.type === "api-request-blob") {
      this.#sendsSystemMessages ||= entry.message?.role === "system";
    } else if (entry.subtype === "compact_boundary" && !this.#logged.has(entry.uuid)) {
      this.#compact(entry.compactMetadata);
      this.#remember(entry, undefined);
    }
  }

  /**
   * @param {Entry} entry
   * @param {Author} author
   */
  noteInput(entry, author) {
    if (this.#logged.has(entry.uuid)) return;
    if (author === "summary") {
      if (!this.#followsCompaction) this.#compact(undefined);
      this.#unsent.unshift(this.#messageOf(entry, "summary"));
    } else if (author === "prompt" || author === "command") {
      if (entry.parentUuid) this.#branchAt(entry.parentUuid);
      this.#unsent.push(this.#messageOf(entry, "prompt", author === "command"));
    } else {
      this.#unsent.push(this.#messageOf(entry, entry.renderedRole === "system" ? "developer" : "injected"));
    }
  }

  /**
   * @param {Entry} entry
   * @param {string | undefined} tool Its name. What ToolSearch finds is sent as definitions.
   */
  noteResult(entry, tool) {
    if (this.#logged.has(entry.uuid)) return;
    this.#unsent.push(this.#messageOf(entry, tool === "ToolSearch" ? "definitions" : "result"));
  }

  /**
   * @param {Entry} entry
   * @param {CallEvent | undefined} call Only with the first of a response's rows.
   * @param {boolean} opensTurn
   */
  noteResponse(entry, call, opensTurn) {
    if (call && !this.#logged.has(entry.uuid)) {
      const added = this.#send(opensTurn);
      // A log that was trimmed to its counts does not say what was added.
      if (this.#hasText) call.added = added;
      if (this.#inherits) call.inherits = true;
      this.#inherits = false;
      this.#hasCalled = true;
    }
    this.#messageOf(entry, "reply");
  }

  /**
   * @param {"system" | "definitions"} part
   * @param {number} [bytes]
   */
  #noteSize(part, bytes = 0) {
    const size = this.#shape[part];
    // A session that an older version began has had this in its prompt all along.
    if (this.#hasCalled && size.bytes === 0) size.given = bytes;
    size.bytes = Math.max(size.bytes, bytes);
  }

  /**
   * A second prompt after the same row is a rewind, which drops what followed the first.
   * @param {string} parent
   */
  #branchAt(parent) {
    const [unsent, compactions] = [this.#unsent, this.#compactions];
    const branch = this.#branches.get(parent) ?? { unsent, length: unsent.length, compactions };
    this.#branches.set(parent, branch);
    unsent.splice(branch.unsent === unsent ? branch.length : 0);
    this.#inherits ||= branch.compactions !== compactions;
  }

  /** @param {Entry | undefined} metadata */
  #compact(metadata) {
    let kept = metadata?.preservedMessages?.uuids;
    if (!Array.isArray(kept)) {
      // Earlier versions name only the first and the last.
      const { headUuid, tailUuid } = metadata?.preservedSegment ?? {};
      const all = this.#logged.has(headUuid) ? [...this.#logged.keys()] : [];
      kept = all.slice(all.indexOf(headUuid), all.indexOf(tailUuid) + 1);
    }
    const messages = /** @type {string[]} */ (kept).flatMap((uuid) => this.#logged.get(uuid) ?? []);
    // Definitions outlast a compaction, so would count twice.
    this.#unsent = messages.filter(({ part }) => part !== "definitions");
    this.#followsCompaction = true;
    this.#compactions += 1;
    this.#inherits ||= !this.#hasCalled;
  }

  /**
   * @param {Entry} entry
   * @param {Part} part
   */
  #messageOf(entry, part, isCommand = false) {
    const message = { part, bytes: bytesOf(entry), isCommand };
    this.#hasText ||= part !== "reply" && message.bytes > 0;
    this.#remember(entry, message);
    return message;
  }

  /**
   * @param {Entry} entry
   * @param {Message | undefined} message
   */
  #remember({ uuid }, message) {
    if (textOf(uuid)) this.#logged.set(uuid, message);
  }

  /** @param {boolean} opensTurn */
  #send(opensTurn) {
    /** @type {Piece[]} */
    const pieces = [];
    for (const part of /** @type {const} */ (["system", "definitions"])) {
      const size = this.#shape[part];
      if (size.bytes > size.given) pieces.push([part, size.bytes - size.given]);
      size.given = size.bytes;
    }
    // Without system messages, Claude Code puts its reminders inside a tool's result.
    const joinsResults =
      !this.#sendsSystemMessages &&
      !this.#followsCompaction &&
      this.#unsent.some(({ part }) => part === "result");
    for (const message of this.#unsent) {
      if (message.part === "developer" && !this.#sendsSystemMessages) message.part = "injected";
      if (message.isCommand && !opensTurn && !this.#followsCompaction) message.part = "injected";
      if (message.part === "injected" && joinsResults) message.part = "result";
      const last = pieces.at(-1);
      if (last?.[0] === message.part) last[1] += message.bytes;
      else if (message.bytes) pieces.push([message.part, message.bytes]);
    }
    this.#unsent = [];
    this.#followsCompaction = false;
    return pieces;
  }
}
