// Works out what each call of a main thread added to the prompt: which parts, and of how many bytes.

/** @import { CallEvent, Part, Piece, ToolEvent } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */
/** @import { Author } from "./authors.js" */

/**
 * A logged message. Its part is provisional until the call that sends it.
 * @typedef {{uuid: unknown, part: Part, bytes: number, isCommand: boolean}} Message
 */

/** Older versions log no `rendered`. These attachments bring text back after a compaction, in every version. */
const RESTORED = new Set(["file", "invoked_skills", "plan_file_reference"]);

/** @param {Entry} entry */
function bytesOf(entry) {
  if (entry.message) return entry.message.contentSize ?? 0;
  const { attachment, renderedSize, attachmentSize = 0, contentSize = 0 } = entry;
  if (!attachment) return contentSize;
  return renderedSize ?? attachment.promptSize ?? (RESTORED.has(attachment.type) ? attachmentSize : 0);
}

export class Pieces {
  /** @type {Message[]} Any of them may be kept past a compaction. */
  #logged = [];
  /** The uuids of inputs and of kept messages, which may be written again. */
  #seen = new Set();
  /** @type {Message[]} */
  #unsent = [];
  /** @type {Map<string, {unsent: Message[], length: number, compactions: number}>} How things stood after each row that a prompt follows. */
  #branches = new Map();
  #compactions = 0;
  #largest = { system: 0, definitions: 0 };
  /** @type {Piece[]} What those two grew by since the last call. */
  #increases = [];
  #sendsSystemMessages = false;
  #followsCompaction = false;
  /** @type {boolean | undefined} */
  #inherits;
  #hasText = false;
  #hasCalled = false;

  /** @param {Entry} entry Any row of the thread, before the methods below get it. */
  noteParent(entry) {
    if (this.#inherits === undefined && entry.parentUuid !== undefined)
      this.#inherits = Boolean(entry.parentUuid);
  }

  /** @param {Entry} entry A row that is no message. */
  noteRequest(entry) {
    if (entry.type === "api-request-shape") {
      this.#noteSize("system", entry.shape?.systemSize);
      this.#noteSize("definitions", entry.shape?.toolsSize);
    } else if (entry.type === "api-request-blob") {
      this.#sendsSystemMessages ||= entry.message?.role === "system";
    }
  }

  /**
   * @param {Entry} entry
   * @param {Author} author
   */
  noteInput(entry, author) {
    if (this.#seen.has(entry.uuid)) return;
    if (entry.uuid) this.#seen.add(entry.uuid);
    if (entry.subtype === "compact_boundary") {
      this.#compact(entry.compactMetadata);
    } else if (author === "summary") {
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
   * @param {ToolEvent | undefined} tool What ToolSearch finds is sent as definitions.
   */
  noteResult(entry, tool) {
    const isRepeat = tool?.failed !== undefined;
    if (!isRepeat)
      this.#unsent.push(this.#messageOf(entry, tool?.name === "ToolSearch" ? "definitions" : "result"));
  }

  /**
   * @param {Entry} entry
   * @param {CallEvent | undefined} call Only with the first of a response's rows.
   * @param {boolean} opensTurn
   */
  noteResponse(entry, call, opensTurn) {
    if (call && !(call.usage.prompt === 0 && this.#seen.has(entry.uuid))) {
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
    const before = this.#largest[part];
    if (bytes <= before) return;
    this.#largest[part] = bytes;
    // A session that an older version began has had this in its prompt all along.
    if (before || !this.#hasCalled) this.#increases.push([part, bytes - before]);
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
    const hasKept = metadata?.preservedMessages ?? metadata?.preservedSegment;
    const logged = new Map(hasKept ? this.#logged.map((message) => [message.uuid, message]) : []);
    let kept = metadata?.preservedMessages?.uuids;
    if (!Array.isArray(kept)) {
      // Earlier versions name only the first and the last.
      const { headUuid, tailUuid } = metadata?.preservedSegment ?? {};
      const all = headUuid && logged.has(headUuid) ? [...logged.keys()] : [];
      kept = all.slice(all.indexOf(headUuid), all.indexOf(tailUuid) + 1);
    }
    const messages = /** @type {string[]} */ (kept).flatMap((uuid) => logged.get(uuid) ?? []);
    for (const { uuid } of messages) this.#seen.add(uuid);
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
    const message = { uuid: entry.uuid, part, bytes: bytesOf(entry), isCommand };
    this.#hasText ||= part !== "reply" && message.bytes > 0;
    this.#logged.push(message);
    return message;
  }

  /** @param {boolean} opensTurn */
  #send(opensTurn) {
    const pieces = this.#increases;
    this.#increases = [];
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
    // A list that grew keeps spare room, and these last as long as the logs do.
    return pieces.slice();
  }
}
