// Reads the entries of one Claude Code log into threads.

import { amountOf, later, objectsOf, textOf, timeOf, tokensOf } from "../../io/fields.js";
import { withoutCounts } from "../missing-counts.js";
import { authorOf, authorOfContent } from "./authors.js";
import { costStateOf, reportCost, withStatedCost } from "./cost-state.js";
import { keyCalls } from "./keys.js";
import { Pieces } from "./pieces.js";
import { Prompts } from "./prompts.js";
import { isSound, usageOfResponse } from "./usage.js";

/** @import { Author } from "./authors.js" */
/** @import { LineTally, Thread, ToolEvent, Usage } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */
/** @import { StatingThread } from "./cost-state.js" */
/** @import { LoggedCall } from "./keys.js" */

export { FIELDS } from "./fields.js";

/** @type {import("../contract.js").MergeRules} */
export const MERGE_RULES = {
  assemble: withStatedCost,
  settle(threads) {
    keyCalls(threads);
    reportCost(threads);
  },
};

/** The ids of threads that Claude Code starts for chores of its own. */
const CHORE = /\/(model-calls$|a(compact|prompt_suggestion|side_question)-)/;

/** In milliseconds. A response that is further from a prompt is another log's, joined to this one. */
const ANSWERED_WITHIN = 600_000;

/** @param {Entry | undefined} result An entry's `toolUseResult`. */
function runnerSeconds(result) {
  const milliseconds = result?.durationMs ?? result?.totalDurationMs;
  return milliseconds === undefined ? amountOf(result?.durationSeconds) : amountOf(milliseconds) / 1000;
}

class ThreadReader {
  /** @type {Map<string, LoggedCall>} */
  #calls = new Map();
  /** @type {Map<string, ToolEvent>} */
  #tools = new Map();
  /** @type {LoggedCall | undefined} */
  #lastCall;
  /** @type {Map<unknown, unknown>} For each kind of chore, the model that it was last sent to. */
  #sentTo = new Map();
  #isChore;
  #thinks = false;
  /** The time of the latest call or compaction. */
  #latest = 0;

  /**
   * @param {StatingThread} thread
   * @param {LineTally} tally
   */
  constructor(thread, tally) {
    this.thread = thread;
    this.tally = tally;
    this.prompts = new Prompts(thread.events);
    this.pieces = thread.subagent || thread.echo ? undefined : new Pieces();
    this.#isChore = thread.subagent && CHORE.test(thread.id);
  }

  /** @param {Entry} entry */
  read(entry) {
    this.pieces?.noteParent(entry);
    if (entry.type === "assistant") {
      this.#readResponse(entry);
    } else if (entry.attachment?.type === "model_call") {
      this.#readChore(entry);
    } else if (entry.type === "cost-state") {
      this.thread.states ??= [];
      this.thread.states.push(costStateOf(entry, this.#latest));
    } else if (entry.type === "user" || entry.type === "attachment") {
      // Some versions fill the cache by sending this word to their subagents.
      this.#isChore ||= this.thread.subagent && !this.#lastCall && entry.message?.content === "Warmup";
      const results = objectsOf(entry.message?.content).filter(({ type }) => type === "tool_result");
      if (results.length) this.#readResults(entry, results);
      else this.#readInput(entry, authorOf(entry));
    } else if (entry.subtype === "compact_boundary") {
      this.#readInput(entry, "summary");
    } else if (entry.subtype === "local_command" && authorOfContent(entry.content) === "local-output") {
      this.#readInput(entry, "local-output");
    } else {
      this.pieces?.noteRequest(entry);
    }
  }

  /**
   * @param {Entry} entry
   * @param {Author} author
   */
  #readInput(entry, author) {
    const { events } = this.thread;
    this.pieces?.noteInput(entry, author);
    const time = timeOf(entry.timestamp);
    const key = `${textOf(entry.uuid) || `${this.thread.id} ${events.length}`} ${time}`;
    if (author !== "summary") return this.prompts.noteInput(author, { kind: "prompt", key, time });
    events.push({ kind: "compaction", key, time });
    this.#latest = later(this.#latest, time);
  }

  /** @param {Entry} entry One for the request, and one for the response. */
  #readChore({ uuid, timestamp, attachment: { source, sent, came } }) {
    if (sent) this.#sentTo.set(source, sent.model);
    if (!came?.usage) return;
    const message = { ...came, model: this.#sentTo.get(source) };
    this.#readResponse({ uuid, timestamp, requestId: came.requestId, message });
  }

  /** @param {Entry} entry */
  #readResponse(entry) {
    const message = entry.message ?? {};
    if (entry.isApiErrorMessage || message.model === "<synthetic>") return this.prompts.noteFailure();
    this.prompts.noteResponse();
    const usage = usageOfResponse(message);
    if (!isSound(usage)) {
      this.tally.damaged += 1;
      return;
    }
    const time = timeOf(entry.timestamp);
    const before = this.thread.events.length;
    const opensTurn = Boolean(this.prompts.waiting);
    const call = this.#callFor(entry, usage, time);
    this.pieces?.noteResponse(entry, this.thread.events.length > before ? call : undefined, opensTurn);
    if (usage.output > call.usage.output || call.usage.prompt === 0) call.usage = usage;
    call.end = later(call.end, time);
    call.final ||= Boolean(message.stop_reason) && message.usage?.output_tokens !== null;
    for (const block of objectsOf(message.content)) {
      if (block.type === "tool_use") this.#addTool(block, call, time);
      else this.#thinks ||= block.type === "thinking";
    }
  }

  finish() {
    const calls = this.thread.events.filter((event) => event.kind === "call");
    // Where the server does not count thinking, Claude Code logs zero.
    const isUncounted = this.#thinks && !calls.some(({ usage }) => usage.reasoning);
    for (const call of calls) {
      if (call.usage.prompt === 0) call.usage = withoutCounts(call.usage.model);
      else if (isUncounted) call.usage.reasoning = undefined;
    }
    return this.thread;
  }

  /**
   * A response is logged as one entry for each of its blocks.
   * @param {Entry} entry
   * @param {Usage} usage
   * @param {number} time
   */
  #callFor(entry, usage, time) {
    const entryId = textOf(entry.uuid) || textOf(entry.timestamp);
    const request = textOf(entry.requestId);
    const message = textOf(entry.message?.id) || request || entryId;
    const counts = `${usage.prompt} ${usage.cached} ${tokensOf(entry.message?.usage?.input_tokens)}`;
    const key = `${message} ${request || counts}`;

    // Some gateways give the counts on one of the entries only.
    const last = this.#lastCall;
    const completesLast = last?.ids.message === message && last.usage.prompt * usage.prompt === 0;
    let call = this.#calls.get(key) ?? (completesLast && !request ? last : undefined);
    if (call) {
      this.tally.repeated += 1;
      if (call.usage.prompt === 0) call.ids.counts = counts;
    } else {
      const ids = { message, request, counts, entry: request ? "" : entryId };
      call = { kind: "call", key: "", ids, time, end: time, usage, final: false, added: undefined };
      if (this.#isChore) call.aside = true;
      this.#latest = later(this.#latest, time);
      this.thread.events.push(call);
    }
    if (request || usage.prompt) this.#calls.set(key, call);
    this.#lastCall = call;
    return call;
  }

  /**
   * @param {Entry} block
   * @param {LoggedCall} call
   * @param {number} time
   */
  #addTool({ id, name }, call, time) {
    const key = textOf(id) || `#${this.thread.events.length}`;
    if (this.#tools.get(key)?.call === call) return;
    /** @type {ToolEvent} */
    const tool = {
      kind: "tool",
      key,
      call,
      time,
      end: Number.NaN,
      seconds: Number.NaN,
      name: textOf(name),
      failed: undefined,
    };
    this.#tools.set(key, tool);
    this.thread.events.push(tool);
  }

  /**
   * @param {Entry} entry
   * @param {Entry[]} results
   */
  #readResults(entry, results) {
    this.prompts.noteToolResult();
    this.pieces?.noteResult(entry, this.#tools.get(results[0].tool_use_id));
    for (const result of results) {
      const tool = this.#tools.get(result.tool_use_id);
      if (!tool || !Number.isNaN(tool.end)) continue;
      tool.end = timeOf(entry.timestamp);
      tool.failed = result.is_error === true;
      if (results.length === 1) tool.seconds = runnerSeconds(entry.toolUseResult);
    }
  }
}

export class Reader {
  /** @type {Map<string, ThreadReader>} */
  #threads = new Map();
  /** @type {Map<string, string>} For subagents that have no id: the one each entry belongs to. */
  #subagentOfEntry = new Map();
  #lastUnnamed = "";
  /** @type {ThreadReader | undefined} The main thread with the latest prompt, until a response comes. */
  #asked;

  /**
   * @param {string} session Stands in until an entry names the session.
   * @param {LineTally} tally
   */
  constructor(session, tally) {
    this.session = session;
    this.tally = tally;
  }

  /** @param {Entry} entry */
  read(entry) {
    this.session = textOf(entry._audit_timestamp ? entry.session_id : entry.sessionId) || this.session;
    if (entry._audit_timestamp) {
      // Cowork's audit log repeats a session, with placeholders for output.
      const echo = { ...entry, timestamp: entry._audit_timestamp };
      if (textOf(entry.parent_tool_use_id)) this.#thread(entry.parent_tool_use_id, true).read(echo);
      else this.#readMain(echo, true);
    } else if (entry.type !== "progress") {
      if (entry.isSidechain) this.#thread(this.#subagentOf(entry), false).read(entry);
      else this.#readMain(entry, false);
    } else if (entry.data?.type === "agent_progress" && entry.data.message) {
      const echo = { timestamp: entry.timestamp, ...entry.data.message };
      this.#thread(this.#subagentOfEcho(entry, echo), true).read(echo);
    } else if (entry.parentUuid === null && !entry.isSidechain) {
      // A hook's progress can be a session's first row.
      this.#readMain(entry, false);
    }
  }

  /** @returns {Thread[]} */
  finish() {
    return [...this.#threads.values()].map((reader) => reader.finish());
  }

  /**
   * A session that starts from an approved plan logs its first prompt under the earlier session's id.
   * @param {Entry} entry
   * @param {boolean} echo
   */
  #readMain(entry, echo) {
    const reader = this.#thread(undefined, echo);
    if (entry.type === "assistant") {
      const asked = this.#asked === reader ? undefined : this.#asked;
      const prompt = asked?.prompts.waiting;
      if (prompt && !(Math.abs(timeOf(entry.timestamp) - prompt.time) > ANSWERED_WITHIN)) {
        const isOpening = asked.thread.events.length === 1 && reader.thread.events.length === 0;
        if (isOpening) [reader.pieces, asked.pieces] = [asked.pieces, reader.pieces];
        reader.prompts.noteInput("prompt", prompt);
      }
      this.#asked = undefined;
    }
    reader.read(entry);
    if (reader.prompts.waiting) this.#asked = reader;
  }

  /** @param {Entry} entry */
  #subagentOf(entry) {
    if (textOf(entry.agentId)) return entry.agentId;
    const subagent =
      this.#subagentOfEntry.get(entry.parentUuid) ?? this.#unnamedSubagent(entry, !entry.parentUuid);
    if (entry.uuid) this.#subagentOfEntry.set(entry.uuid, subagent);
    return subagent;
  }

  /**
   * @param {Entry} entry
   * @param {Entry} echo
   */
  #subagentOfEcho(entry, echo) {
    return textOf(entry.data.agentId) || textOf(entry.parentToolUseID) || this.#unnamedSubagent(echo, true);
  }

  /**
   * With nothing else to go by, a prompt opens a subagent and other entries carry on the last one.
   * @param {Entry} entry
   * @param {boolean} mayOpen
   */
  #unnamedSubagent(entry, mayOpen) {
    const isPrompt =
      entry.type === "user" && !objectsOf(entry.message?.content).some((block) => block.tool_use_id);
    if (!this.#lastUnnamed || (mayOpen && isPrompt))
      this.#lastUnnamed = textOf(entry.uuid) || textOf(entry.timestamp);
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
