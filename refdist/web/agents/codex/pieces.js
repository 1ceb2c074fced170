// What each of a Codex thread's prompts gained since the call before it.

import { objectsOf, textOf } from "../../io/fields.js";
import { kindsOf, openingText, readsAsTyped, saysTyped } from "./authors.js";

/** @import { CallEvent, Part, Piece } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

/** Some versions and models log no tool definitions, so those are what the first prompt's text leaves over. */
const BYTES_PER_TOKEN = 4.6;
const REPOSITORY_INSTRUCTIONS = /^# AGENTS\.md/;

/** @type {Map<unknown, Part>} By an item's type, its kind of content or its role, the first that is here. */
const PARTS = new Map([
  ["additional_tools", "definitions"],
  ["function_call_output", "result"],
  ["custom_tool_call_output", "result"],
  ["tool_search_output", "result"],
  ["agent_message", "injected"],
  ["compaction", "summary"],
  ["compaction_summary", "summary"],
  ["model.base_instructions", "system"],
  ["compaction.summary", "summary"],
  ["developer", "developer"],
  ["system", "developer"],
  ["user", "injected"],
  ["assistant", "reply"],
]);

/**
 * @param {Entry} item
 * @returns {Piece | undefined}
 */
function pieceOf(item) {
  const part = PARTS.get(item.type) ?? PARTS.get(kindsOf(item)[0]) ?? PARTS.get(item.role);
  return (
    part && [part, item.outputSize ?? item.toolsSize ?? item.encrypted_contentSize ?? item.contentSize ?? 0]
  );
}

/** @param {Entry} item One that a compaction keeps, which no event announces. */
function wasTyped(item) {
  if (item.role !== "user") return false;
  const text = openingText(item.content);
  return saysTyped(item) ?? (readsAsTyped(text) && !REPOSITORY_INSTRUCTIONS.test(text));
}

/** @param {Piece} piece Every prompt has these, whatever a compaction keeps. */
const isStanding = ([part]) => part === "system" || part === "definitions";

/** @param {Piece[]} pieces */
const bytesOf = (pieces) => pieces.reduce((sum, [, bytes]) => sum + bytes, 0);

export class Pieces {
  /** @type {Piece[]} */
  #pending = [];
  /** @type {Map<CallEvent, Piece[]>} What was logged before each response began. */
  #before = new Map();
  /** @type {Set<Piece[]>} Those that a compaction began. */
  #afresh = new Set();
  /** @type {Piece | undefined} A user's message is a prompt once an event announces it, before or after. */
  #unannounced;
  #isAnnounced = false;
  /** The turns that a rollback can undo without undoing a compaction. */
  #turns = Number.POSITIVE_INFINITY;
  #systemBytes;
  /** Whether the prompts hold conversation that the log does not. */
  #inherits;

  /** @param {Entry} meta */
  constructor(meta) {
    this.#systemBytes = meta.base_instructions?.textSize;
    this.#inherits = Boolean(meta.history_base) || !textOf(meta.id);
  }

  /** @param {Entry} item */
  readItem(item) {
    const piece = pieceOf(item);
    if (!piece || piece[0] === "reply") return;
    this.#pending.push(piece);
    if (item.role !== "user" || saysTyped(item) === false) return;
    if (this.#isAnnounced) piece[0] = "prompt";
    else this.#unannounced = piece;
    this.#isAnnounced = false;
  }

  announcePrompt() {
    if (this.#unannounced) this.#unannounced[0] = "prompt";
    else this.#isAnnounced = true;
    this.#unannounced = undefined;
    this.#turns += 1;
  }

  /** @param {Entry} payload */
  compact({ replacement_history: kept, messageSize = 0 }) {
    if (Array.isArray(kept)) {
      this.#pending = objectsOf(kept).flatMap((item) => {
        const piece = pieceOf(item);
        return piece ? [wasTyped(item) ? ["summary", piece[1]] : piece] : [];
      });
    } else {
      // Older versions do not log what they keep: the opening's instructions and the prompts.
      const logged = [...this.#before.values(), this.#pending];
      const prompts = logged.flat().filter(([part]) => part === "prompt");
      const opening = logged[0].filter(([part]) => part !== "prompt");
      this.#pending = [...opening, ["summary", bytesOf(prompts) + messageSize]];
    }
    this.#afresh.add(this.#pending);
    this.#turns = 0;
  }

  /** @param {Entry} payload What was already sent shows as a fall in the next prompt. */
  rollBack({ num_turns = 1 }) {
    const prompt = this.#pending.findLastIndex(([part]) => part === "prompt");
    if (prompt >= 0 || !this.#afresh.has(this.#pending)) this.#pending.length = Math.max(0, prompt);
    this.#turns -= num_turns;
    this.#inherits ||= this.#turns < 0;
  }

  /** @param {CallEvent} call One that has just begun. */
  cutAt(call) {
    this.#before.set(call, this.#pending);
    this.#pending = [];
    this.#unannounced = undefined;
    this.#isAnnounced = false;
  }

  /**
   * Gives the calls their pieces. Those of a response without counts go to the next.
   * @param {boolean} inherits
   */
  finish(inherits) {
    /** @type {Piece[]} */
    let added = [];
    let isFirst = true;
    for (const [call, pieces] of this.#before) {
      added = this.#afresh.has(pieces) ? pieces : added.concat(pieces);
      if (call.aside || !(call.usage.prompt > 0)) continue;
      call.added = isFirst ? this.#opening(added, call) : added.filter((piece) => !isStanding(piece));
      if (isFirst && (inherits || this.#inherits)) call.inherits = true;
      added = [];
      isFirst = false;
    }
  }

  /**
   * @param {Piece[]} logged
   * @param {CallEvent} call
   * @returns {Piece[]}
   */
  #opening(logged, { usage }) {
    const last = (/** @type {Part} */ name) => logged.findLast(([part]) => part === name)?.[1];
    const others = logged.filter((piece) => !isStanding(piece));
    const system = last("system") ?? this.#systemBytes;
    if (!system) return others;
    const leftOver = usage.prompt * BYTES_PER_TOKEN - system - bytesOf(others);
    const definitions = last("definitions") ?? leftOver;
    return definitions > 0 ? [["system", system], ["definitions", definitions], ...others] : others;
  }
}
