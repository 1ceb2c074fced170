// Reads the entries of one Codex thread into events.

import { isImpossibleTime, later, textOf, timeOf } from "../../io/fields.js";
import { NOT_REPORTED, withoutCounts } from "../missing-counts.js";
import { Occurrences } from "../occurrences.js";
import { openingText, readsAsTyped, saysTyped } from "./authors.js";
import { Outcomes } from "./outcome.js";
import { Pieces } from "./pieces.js";
import { signature, UsageLedger } from "./usage.js";

/** @import { Rollout } from "./headless.js" */
/** @import { Counts } from "./usage.js" */
/** @import { CallEvent, LineTally, Thread, ToolEvent, Usage } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */
/** @typedef {LineTally & {imported?: number}} Tally `imported` counts sessions copied in from another agent. */

const IMPORTED_TURN = /^external-import/;
/** No model answers this soon after a fork, so a call logged by then was copied. */
const REPLAY_MILLISECONDS = 500;

/** Threads that Codex starts for itself: to review an approval, to compact, or to keep its memory. */
const CHORE = /^(guardian|compact$|memory_consolidation)/;

/** @param {Entry} meta */
const isChore = ({ source, thread_source }) =>
  Boolean(source?.internal) ||
  [thread_source, source?.subagent?.other ?? source?.subagent].some((name) => CHORE.test(textOf(name)));

/** @param {Entry} meta */
const isSubagent = (meta) =>
  Boolean(meta.source?.subagent) || meta.thread_source === "subagent" || isChore(meta);

/** @param {string} id A version 7 UUID starts with the time at which it was made. */
const mintedAt = (id) =>
  /^[\da-f]{8}-[\da-f]{4}-7/.test(id) ? Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16) : Number.NaN;

export class ThreadReader {
  #turn = "";
  #model = "";
  #calls = 0;
  /** How many events there were when the latest task started. */
  #taskStart = Number.NaN;
  /** @type {CallEvent | undefined} The call that the model's next output belongs to. */
  #current;
  /** @type {Map<string, CallEvent>} */
  #byResponse = new Map();
  /** @type {Map<CallEvent, Usage>} Responses that were cut short, in case their usage never comes. */
  #interrupted = new Map();
  #outcomes = new Outcomes();
  #toolsOfTurn = new Set();
  #occurrences = new Occurrences();
  #parentIsSubagent = false;
  /** @type {boolean | undefined} What the log says of the user message that is about to be announced. */
  #typed;
  #isImport = false;
  #isChore;
  #pieces;
  hasOwnCall = false;

  /**
   * @param {string} id
   * @param {Entry} meta
   * @param {number} openedAt
   * @param {Tally} tally
   */
  constructor(id, meta, openedAt, tally) {
    const parents = [meta.forked_from_id, meta.source?.subagent?.thread_spawn?.parent_thread_id];
    const parent = [...parents, meta.parent_thread_id].find(textOf);
    /** @type {Rollout} */
    this.thread = {
      agent: "codex",
      id,
      ancestors: parent ? [parent] : [],
      subagent: isSubagent(meta),
      headless: !textOf(meta.id),
      events: [],
    };
    this.#isChore = isChore(meta);
    this.#pieces = new Pieces(meta);
    this.openedAt = openedAt;
    this.tally = tally;
    this.ledger = new UsageLedger(tally);
  }

  /** @param {Entry} meta An ancestor's, copied in with its history. */
  addAncestor(meta) {
    const { ancestors } = this.thread;
    if (!ancestors.includes(meta.id)) ancestors.push(meta.id);
    if (meta.id === ancestors[0]) this.#parentIsSubagent = isSubagent(meta);
  }

  /** @param {Entry} entry */
  read({ type, payload, timestamp }) {
    const time = timeOf(timestamp);
    if (type === "turn_context") {
      this.#enterTurn(payload);
      this.#model = textOf(payload.model) || this.#model;
    } else if (IMPORTED_TURN.test(this.#turn) && type === "response_item") {
      // Codex Desktop copies in other agents' sessions, with their words but none of their calls.
      this.#isImport = true;
    } else if (type === "token_usage_record") {
      const call = this.#addCall(this.ledger.fromRecord(payload), time, payload.thread_id === this.thread.id);
      if (call) this.#byResponse.set(textOf(payload.response_id), call);
    } else if (type === "compacted") {
      this.#pieces.compact(payload);
      this.#readCompacted(textOf(payload.compaction_response_id), time);
    } else if (type === "response_item") {
      this.#pieces.readItem(payload);
      this.#readItem(payload, time);
    } else {
      this.#readEvent(payload, time);
    }
  }

  /** @returns {Thread} */
  finish() {
    const { events, replay } = this.thread;
    for (const [call, usage] of this.#interrupted) if (call.usage === NOT_REPORTED) call.usage = usage;
    if (!this.thread.subagent) this.#pieces.finish(this.#isImport || this.thread.ancestors.length > 0);
    // Other output without usage was put in by Codex, or is still arriving.
    const isKept = (/** @type {typeof events[0]} */ event) =>
      event.kind !== "call" || event.usage.prompt !== 0;
    if (this.#calls === 0 && this.#isImport) this.tally.imported = (this.tally.imported ?? 0) + 1;
    else if (this.#calls === 0) this.tally.uncounted += events.filter((event) => !isKept(event)).length;
    if (replay) {
      while (events[replay.length]?.kind === "tool") replay.length += 1;
      replay.length = events.slice(0, replay.length).filter(isKept).length;
    }
    return { ...this.thread, events: events.filter(isKept) };
  }

  /**
   * @param {Entry} payload
   * @param {number} time
   */
  #readEvent(payload, time) {
    const type = payload.type === "item_completed" ? payload.item?.type : payload.type;
    if (type === "token_count") {
      const total = payload.info?.total_token_usage;
      this.#isImport ||= !this.#model && total?.input_tokens === 0 && Boolean(total.total_tokens);
      this.#addCall(this.ledger.fromEvent(payload), time);
    } else if (type === "turn_aborted") {
      this.#interrupt();
    } else if (type === "task_started" || type === "turn_started") {
      // A process that was killed while its tool ran logs no end of the turn.
      if (this.thread.events.at(-1)?.kind === "tool") this.#interrupt();
      this.#enterTurn(payload);
      this.#taskStart = this.thread.events.length;
      this.#typed = undefined;
      this.#current = undefined;
    } else if (type === "user_message" || type === "UserMessage") {
      const typed = this.#typed ?? readsAsTyped(openingText(payload.message ?? payload.item?.content));
      this.#typed = undefined;
      if (!typed || IMPORTED_TURN.test(this.#turn)) return;
      this.thread.events.push({ kind: "prompt", time });
      this.#pieces.announcePrompt();
      this.#toolsOfTurn.clear();
      this.#current = undefined;
    } else if (type === "thread_rolled_back") {
      this.#pieces.rollBack(payload);
    } else if (type === "context_compacted" || type === "ContextCompaction") {
      this.#addCompaction(time);
    } else {
      this.#outcomes.readEvent(payload.item ?? payload);
    }
  }

  /**
   * @param {Entry} item
   * @param {number} time
   */
  #readItem(item, time) {
    if (item.type === "function_call" || item.type === "custom_tool_call") {
      this.#addTool(textOf(item.call_id ?? item.id), textOf(item.name), time);
    } else if (item.type === "function_call_output" || item.type === "custom_tool_call_output") {
      if (this.#current?.usage !== NOT_REPORTED) this.#current = undefined;
      this.#outcomes.readResult(item.call_id, openingText(item.output), time);
    } else if (item.type === "reasoning" || item.role === "assistant") {
      this.#noteOutput(time);
    } else if (item.role === "user") {
      this.#typed = saysTyped(item);
    }
  }

  /** @param {Entry} payload */
  #enterTurn(payload) {
    const turn = textOf(payload.turn_id);
    if (!turn || turn === this.#turn) return;
    this.#turn = turn;
    this.ledger.startTurn();
    this.#outcomes.startTurn();
  }

  /**
   * A call takes its place at its first output: its usage may come only after its tools' results.
   * @param {number} time
   */
  #noteOutput(time) {
    this.#typed = undefined;
    if (!this.#current) {
      this.#current = { kind: "call", key: "", time, end: time, usage: NOT_REPORTED, final: true };
      if (this.#isChore) this.#current.aside = true;
      this.thread.events.push(this.#current);
      this.#pieces.cutAt(this.#current);
    }
    this.#current.end = later(this.#current.end, time);
    return this.#current;
  }

  /**
   * @param {Counts | undefined} counts
   * @param {number} time
   */
  #addCall(counts, time, isSaidToBeOwn = false) {
    if (!counts) return undefined;
    const begun = this.#current?.usage === NOT_REPORTED ? this.#current : undefined;
    this.#current = undefined;
    // Older versions log the usage first and the output after it, so such a call stays current.
    const call = begun ?? this.#noteOutput(time);
    call.usage = { ...counts, model: this.#model };

    const total = signature(this.ledger.total ?? counts);
    call.alias = `total ${total} ${signature(counts)}`;
    // A fork may open by repeating its parent's last report, under a turn of its own.
    const mayBeParents = !begun && this.#calls === 0 && total !== signature(counts);
    call.key = mayBeParents
      ? call.alias
      : this.#occurrences.numbered(`${this.#turn || total} ${signature(counts)}`);
    this.#calls += 1;

    if (!isSaidToBeOwn && this.#isReplayed(time)) this.#extendReplay();
    else this.hasOwnCall = true;
    return call;
  }

  #extendReplay() {
    const { length } = this.thread.events;
    this.thread.replay = { length, forkedAt: this.openedAt, ofSubagent: this.#parentIsSubagent };
  }

  /** @param {number} time */
  #isReplayed(time) {
    const { id, ancestors } = this.thread;
    const cameAtOnce =
      time < this.openedAt + REPLAY_MILLISECONDS &&
      !isImpossibleTime(time) &&
      !isImpossibleTime(this.openedAt);
    return ancestors.length > 0 && (mintedAt(this.#turn) < mintedAt(id) || cameAtOnce);
  }

  /** A replay may leave out the usage that the parent has, so only a thread's own response counts. */
  #interrupt() {
    const call = this.#current;
    if (call?.usage !== NOT_REPORTED || call.key || this.#isReplayed(call.time)) return;
    call.key = this.#occurrences.numbered(`${this.#turn} interrupted`);
    this.#interrupted.set(call, withoutCounts(this.#model));
  }

  /**
   * @param {string} id
   * @param {string} name
   * @param {number} time
   */
  #addTool(id, name, time) {
    if (id && this.#toolsOfTurn.has(id)) return;
    this.#toolsOfTurn.add(id);
    this.#noteOutput(time);
    /** @type {ToolEvent} */
    const tool = {
      kind: "tool",
      key: this.#occurrences.numbered(id),
      time,
      end: Number.NaN,
      seconds: Number.NaN,
      name,
      failed: undefined,
    };
    this.#outcomes.expect(id, tool);
    this.thread.events.push(tool);
    // A subagent's replay has no usage, so only the turn's id shows whose tool this is.
    if (this.#isReplayed(Number.NaN)) this.#extendReplay();
  }

  /**
   * @param {string} response The one that wrote the summary. Older versions do not name it.
   * @param {number} time
   */
  #readCompacted(response, time) {
    const { events } = this.thread;
    const unprompted = events.length === this.#taskStart + 1 ? events.at(-1) : undefined;
    const call = response ? this.#byResponse.get(response) : unprompted;
    if (call?.kind === "call") call.aside = true;
    this.#addCompaction(time, response);
  }

  /** @param {number} time */
  #addCompaction(time, response = "") {
    this.thread.events.push({
      kind: "compaction",
      key: this.#occurrences.numbered(`compaction ${response}`),
      time,
    });
    this.#current = undefined;
  }
}
