// Reads the rows of one Claude Code log into threads.

import { amountOf, later, objectsOf, textOf, timeOf, tokensOf } from "../../io/fields.js";
import { authorOf, authorOfContent } from "./authors.js";

/** @import { Author } from "./authors.js" */
/** @import { CallEvent, LogEvent, Tally, Thread, ToolEvent, Usage } from "../../core/records.js" */
/** @typedef {Record<string, any>} Row */

const BOOKKEEPING = new Set(["summary", "file-history-snapshot", "queue-operation"]);

/** @param {Row} row */
export const isClaudeRow = (row) =>
  (typeof row.type === "string" && typeof row.sessionId === "string") ||
  ((row.type === "user" || row.type === "assistant") && row.message?.content !== undefined) ||
  (row.type === "assistant" && row.message?.usage !== undefined) ||
  BOOKKEEPING.has(row.type);

/**
 * @param {Row | undefined} logged
 * @param {string} model
 * @returns {Usage}
 */
function usageOf(logged, model) {
  const cached = tokensOf(logged?.cache_read_input_tokens);
  return {
    prompt: tokensOf(logged?.input_tokens) + tokensOf(logged?.cache_creation_input_tokens) + cached,
    cached,
    output: tokensOf(logged?.output_tokens),
    cacheLogged: typeof logged?.cache_read_input_tokens === "number",
    model,
  };
}

/**
 * With the advisor, one response holds several calls, and its own usage leaves the advisor's out.
 * @param {Row} message
 */
function usageOfResponse(message) {
  const usage = usageOf(message.usage, textOf(message.model));
  const iterations = objectsOf(message.usage?.iterations);
  const passes = iterations.filter(({ type }) => type === "message" || type === "advisor_message");
  if (passes.length > 1 && !iterations.some(({ type }) => textOf(type).startsWith("fallback"))) {
    usage.passes = passes.map((pass) => usageOf(pass, textOf(pass.model) || usage.model));
  }
  return usage;
}

/** @param {Usage} usage */
const isSound = (usage) =>
  usage.prompt + usage.output >= 0 &&
  (usage.passes ?? []).every((pass) => pass.prompt > 0 && pass.output >= 0);

/** @param {Row | undefined} result A row's `toolUseResult`. */
function runnerSeconds(result) {
  const milliseconds = result?.durationMs ?? result?.totalDurationMs;
  return milliseconds === undefined ? amountOf(result?.durationSeconds) : amountOf(milliseconds) / 1000;
}

class ThreadReader {
  /** @type {Map<string, CallEvent>} */
  #calls = new Map();
  /** @type {Map<string, ToolEvent>} */
  #tools = new Map();
  /** @type {CallEvent | undefined} */
  #lastCall;
  /** @type {LogEvent | undefined} A prompt that may turn out to have led to no call. */
  #doubtful;

  /**
   * @param {Thread} thread
   * @param {Tally} tally
   */
  constructor(thread, tally) {
    this.thread = thread;
    this.tally = tally;
  }

  /** @param {Row} row */
  read(row) {
    if (row.type === "assistant") {
      this.#readResponse(row);
    } else if (row.type === "user" || row.type === "attachment") {
      const results = objectsOf(row.message?.content).filter(({ type }) => type === "tool_result");
      if (results.length) this.#readResults(row, results);
      else this.#readInput(row, authorOf(row));
    } else if (row.subtype === "compact_boundary") {
      this.#readInput(row, "summary");
    } else if (row.subtype === "local_command" && authorOfContent(row.content) === "local-output") {
      this.#readInput(row, "local-output");
    }
  }

  /**
   * @param {Row} row
   * @param {Author} author
   */
  #readInput(row, author) {
    const { events } = this.thread;
    const time = timeOf(row.timestamp);
    const key = `${textOf(row.uuid) || `${this.thread.id} ${events.length}`} ${time}`;
    if (author === "prompt" || author === "command") events.push({ kind: "prompt", key, time });
    if (author === "summary") events.push({ kind: "compaction", key, time });
    if (author === "command" || author === "interruption") this.#doubtLastPrompt();
    if ((author === "local-output" || author === "notice") && this.#doubtful === events.at(-1)) events.pop();
  }

  #doubtLastPrompt() {
    const last = this.thread.events.at(-1);
    if (last?.kind === "prompt") this.#doubtful = last;
  }

  /** @param {Row} row */
  #readResponse(row) {
    const message = row.message ?? {};
    if (row.isApiErrorMessage || message.model === "<synthetic>") return this.#doubtLastPrompt();
    const usage = usageOfResponse(message);
    if (!isSound(usage)) {
      this.tally.damaged += 1;
      return;
    }
    const time = timeOf(row.timestamp);
    const call = this.#callFor(row, usage, time);
    if (usage.output > call.usage.output || call.usage.prompt === 0) call.usage = usage;
    call.end = later(call.end, time);
    call.final ||= Boolean(message.stop_reason);
    for (const block of objectsOf(message.content)) {
      if (block.type === "tool_use") this.#addTool(textOf(block.id), call, time);
    }
  }

  /**
   * A response is logged as one row for each of its blocks.
   * @param {Row} row
   * @param {Usage} usage
   * @param {number} time
   */
  #callFor(row, usage, time) {
    const rowId = textOf(row.uuid) || textOf(row.timestamp);
    const request = textOf(row.requestId);
    const message = textOf(row.message?.id) || request || rowId;
    const counts = `${usage.prompt} ${usage.cached} ${tokensOf(row.message?.usage?.input_tokens)}`;
    const key = `${message} ${request || counts}`;

    // Some gateways give the counts on one of the rows only.
    const last = this.#lastCall;
    const completesLast = last?.ids?.message === message && last.usage.prompt * usage.prompt === 0;
    let call = this.#calls.get(key) ?? (completesLast && !request ? last : undefined);
    if (call) {
      this.tally.repeated += 1;
      if (call.ids && call.usage.prompt === 0) call.ids.counts = counts;
    } else {
      const ids = { message, request, counts, row: request ? "" : rowId };
      call = { kind: "call", key: "", ids, time, end: time, usage, final: false };
      this.thread.events.push(call);
    }
    if (request || usage.prompt) this.#calls.set(key, call);
    this.#lastCall = call;
    return call;
  }

  /**
   * @param {string} id
   * @param {CallEvent} call
   * @param {number} time
   */
  #addTool(id, call, time) {
    const key = id || `#${this.thread.events.length}`;
    if (this.#tools.get(key)?.call === call) return;
    /** @type {ToolEvent} */
    const tool = { kind: "tool", key, call, time, end: Number.NaN, seconds: Number.NaN };
    this.#tools.set(key, tool);
    this.thread.events.push(tool);
  }

  /**
   * @param {Row} row
   * @param {Row[]} results
   */
  #readResults(row, results) {
    for (const result of results) {
      const tool = this.#tools.get(result.tool_use_id);
      if (!tool || !Number.isNaN(tool.end)) continue;
      tool.end = timeOf(row.timestamp);
      if (results.length === 1) tool.seconds = runnerSeconds(row.toolUseResult);
    }
  }
}

export class ClaudeReader {
  /** @type {Map<string, ThreadReader>} */
  #threads = new Map();
  /** @type {Map<string, string>} For subagents that have no id: the one each row belongs to. */
  #subagentOfRow = new Map();
  #lastUnnamed = "";

  /**
   * @param {string} session Stands in until a row names the session.
   * @param {Tally} tally
   */
  constructor(session, tally) {
    this.session = session;
    this.tally = tally;
  }

  /** @param {Row} row */
  read(row) {
    this.session = textOf(row.sessionId) || this.session;
    if (row.type !== "progress") {
      this.#thread(row.isSidechain ? this.#subagentOf(row) : undefined, false).read(row);
    } else if (row.data?.type === "agent_progress" && row.data.message) {
      const echo = { timestamp: row.timestamp, ...row.data.message };
      this.#thread(this.#subagentOfEcho(row, echo), true).read(echo);
    }
  }

  /** @returns {Thread[]} */
  finish() {
    return [...this.#threads.values()].map(({ thread }) => {
      const events = thread.events.filter((event) => event.kind !== "call" || event.usage.prompt > 0);
      this.tally.uncounted += thread.events.length - events.length;
      return { ...thread, events };
    });
  }

  /** @param {Row} row */
  #subagentOf(row) {
    if (textOf(row.agentId)) return row.agentId;
    const subagent = this.#subagentOfRow.get(row.parentUuid) ?? this.#unnamedSubagent(row, !row.parentUuid);
    if (row.uuid) this.#subagentOfRow.set(row.uuid, subagent);
    return subagent;
  }

  /**
   * @param {Row} row
   * @param {Row} echo
   */
  #subagentOfEcho(row, echo) {
    return textOf(row.data.agentId) || textOf(row.parentToolUseID) || this.#unnamedSubagent(echo, true);
  }

  /**
   * With nothing else to go by, a prompt opens a subagent and other rows carry on the last one.
   * @param {Row} row
   * @param {boolean} mayOpen
   */
  #unnamedSubagent(row, mayOpen) {
    const isPrompt =
      row.type === "user" && !objectsOf(row.message?.content).some((block) => block.tool_use_id);
    if (!this.#lastUnnamed || (mayOpen && isPrompt))
      this.#lastUnnamed = textOf(row.uuid) || textOf(row.timestamp);
    return this.#lastUnnamed;
  }

  /**
   * @param {string | undefined} subagent
   * @param {boolean} echo
   */
  #thread(subagent, echo) {
    const id = subagent === undefined ? this.session : `${this.session}/${subagent}`;
    const key = echo ? `echo ${id}` : id;
    let reader = this.#threads.get(key);
    if (!reader) {
      const ancestors = subagent === undefined ? [] : [this.session];
      reader = new ThreadReader(
        { agent: "claude-code", id, ancestors, subagent: subagent !== undefined, echo, events: [] },
        this.tally,
      );
      this.#threads.set(key, reader);
    }
    return reader;
  }
}
