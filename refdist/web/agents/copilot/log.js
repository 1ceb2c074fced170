// Reads the events of a Copilot CLI session into threads: its own, and one for each subagent.

import { amountOf, isImpossibleTime, later, objectsOf, textOf, timeOf } from "../../io/fields.js";
import { isObject } from "../../io/json.js";
import { sized, TEXT_ENDS, whole } from "../../io/wanted.js";
import { withoutCounts } from "../missing-counts.js";
import description from "./agent.json" with { type: "json" };
import { withStoredCalls } from "./assemble.js";
import { Pieces } from "./pieces.js";
import { compactionUsageOf, countsOf, Shutdowns, usageOf } from "./usage.js";

/** @import { CallEvent, LineTally, Thread, ToolEvent } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */
/** @import { SessionThread } from "./assemble.js" */

/**
 * A call is logged as a usage record and as messages, in either order. Older versions log no record.
 * @typedef {{call: CallEvent, apiCallId: string, record?: true, message?: true}} Step
 */

export { readDocument } from "./store.js";

/** @type {import("../contract.js").MergeRules} */
export const MERGE_RULES = { assemble: withStoredCalls };

export const FIELDS = {
  ...whole("type id timestamp agentId"),
  data: {
    ...whole("sessionId vscodeVersion source isAutopilotContinuation parentToolCallId"),
    ...whole("model apiCallId chunkIndex toolCallId success modelMetrics"),
    ...whole("outputTokens infoType compactionTokensUsed role"),
    ...sized("content transformedContent summaryContent"),
    attachments: {},
    error: sized("message"),
    shellExecution: whole("exitCode"),
    result: { content: TEXT_ENDS, ...sized("content") },
    content: TEXT_ENDS,
    toolRequests: { ...whole("toolCallId name"), ...sized("arguments") },
    usage: {
      ...whole("inputTokens cacheReadTokens cacheWriteTokens outputTokens reasoningTokens"),
      ...whole("model duration interactionType apiCallId accounting requestBodyBytes"),
    },
  },
};

const MACHINE_SOURCE = /^(skill|agent|subagent|system)(?![a-z])/i;
const ASIDE = /compaction|background|sampling|title/;
const SESSION_FOLDER = /([\da-f]{8}-[\da-f-]{27})\/events[^/]*$/;
/** How a command's result ends. Older versions give the code nowhere else. */
const EXIT_CODE = /<[^<>]* with exit code (-?\d+)>\s*$/;

/**
 * `success` only says that the tool ran.
 * @param {Entry} data
 * @param {string} name
 */
function hasFailed({ success, shellExecution, result }, name) {
  const printed = description.logs.shellTools.includes(name) ? textOf(result?.content) : "";
  if (Number(shellExecution?.exitCode ?? EXIT_CODE.exec(printed)?.[1])) return true;
  return typeof success === "boolean" ? !success : undefined;
}

/** @param {Entry} data */
const wasTyped = ({ content, isAutopilotContinuation, source }) =>
  Boolean(content) && !isAutopilotContinuation && !MACHINE_SOURCE.test(textOf(source));

class SessionReader {
  /** @type {Map<string, SessionThread>} By subagent. */
  threads = new Map();
  /** @type {Map<string, Step>} */
  #stepsById = new Map();
  /** @type {Map<Thread, Step>} The step that each thread is in. */
  #current = new Map();
  /** @type {Map<string, ToolEvent>} By thread and id. */
  #tools = new Map();
  /** @type {Set<Thread>} Those in a compaction that has a usage record. */
  #compacting = new Set();
  #shutdowns = new Shutdowns();
  #pieces = new Pieces();
  #lines = 0;
  /** Whether there are usage records, which shutdowns only repeat. */
  #recorded = false;

  /**
   * @param {string} id
   * @param {number} startedAt
   * @param {LineTally} tally
   */
  constructor(id, startedAt, tally) {
    this.session = { id, startedAt: isImpossibleTime(startedAt) ? Number.NaN : startedAt };
    this.tally = tally;
    this.main = this.#threadOf("");
  }

  /** @param {Entry} entry */
  read({ type, id, timestamp, agentId, data }) {
    this.#lines += 1;
    const thread = this.#threadOf(textOf(agentId) || textOf(data.parentToolCallId));
    const key = textOf(id) || `${this.session.id} line ${this.#lines}`;
    const time = timeOf(timestamp);
    const isTyped = type === "user.message" && wasTyped(data);
    if (thread === this.main) this.#pieces.read(type, data, isTyped);

    if (type === "user.message") {
      if (thread.subagent || isTyped) thread.events.push({ kind: "prompt", key, time });
      this.#current.delete(thread);
    } else if (type === "assistant.turn_start") {
      this.#current.delete(thread);
    } else if (type === "assistant.message") {
      this.#readMessage(thread, data, key, time);
    } else if (type === "session.usage_record" && isObject(data.usage)) {
      this.#readRecord(thread, data.usage, key, time);
    } else if (type === "tool.execution_start" || type === "tool.execution_complete") {
      const tool = this.#tools.get(`${thread.id} ${textOf(data.toolCallId)}`);
      if (!tool || tool.end >= 0) return;
      tool[type === "tool.execution_start" ? "time" : "end"] = time;
      tool.failed = hasFailed(data, tool.name ?? "");
    } else if (type === "session.compaction_start") {
      this.#compacting.delete(thread);
    } else if (type === "session.compaction_complete") {
      this.#readCompaction(thread, data, key, time);
    } else if (type === "session.resume") {
      this.#shutdowns.noteResume();
    } else if (type === "session.snapshot_rewind" || data.infoType === "rewind") {
      this.#shutdowns.noteRewind();
    } else if (type === "session.shutdown" && !this.#recorded && isObject(data.modelMetrics)) {
      for (const { usage, calls } of this.#shutdowns.growth(data.modelMetrics, this.tally))
        this.main.events.push({
          ...callAt(`${key} ${usage.model} ${usage.prompt}`, time),
          usage,
          sums: calls,
        });
    }
  }

  finish() {
    // Without its start, a log may have lost earlier turns too.
    this.#pieces.finish(this.main.ancestors.length > 0 || Number.isNaN(this.session.startedAt));
    return [...this.threads.values()];
  }

  /**
   * @param {Thread} thread
   * @param {Entry} data
   * @param {string} key
   * @param {number} time
   */
  #readMessage(thread, { apiCallId, chunkIndex, model, outputTokens, toolRequests }, key, time) {
    const begun = this.#begun(thread, textOf(apiCallId));
    const isSameReply = begun && (!begun.message || apiCallId || chunkIndex > 0);
    const step = isSameReply ? begun : this.#begin(thread, textOf(apiCallId), callAt(key, time, model));
    const { call } = step;
    // A copy that was made before the record came knows the call by its first message.
    if (!step.message) call.alias = key;
    this.#shutdowns.noteMessage(!step.message, amountOf(outputTokens));
    step.message = true;
    call.end = later(call.end, time);

    for (const [at, { toolCallId, name }] of objectsOf(toolRequests).entries()) {
      const id = textOf(toolCallId) || `${key} ${at}`;
      if (this.#tools.get(`${thread.id} ${id}`)?.key === `${call.alias} ${id}`) continue;
      /** @type {ToolEvent} */
      const tool = {
        kind: "tool",
        key: `${call.alias} ${id}`,
        name: textOf(name),
        time,
        end: Number.NaN,
        seconds: Number.NaN,
      };
      this.#tools.set(`${thread.id} ${id}`, tool);
      thread.events.push(tool);
    }
  }

  /**
   * @param {Thread} thread
   * @param {Entry} data
   * @param {string} key
   * @param {number} time
   */
  #readCompaction(thread, { success, compactionTokensUsed: used }, key, time) {
    const recorded = this.#compacting.delete(thread);
    if (isObject(used) && !recorded) {
      const before = thread.events.findLast((event) => event.kind === "call");
      const usage = compactionUsageOf({ model: before?.usage.model, ...used }, this.tally);
      const seconds = amountOf(used.duration) / 1000;
      const sums = used.requestCount > 1 ? amountOf(used.requestCount) : undefined;
      if (usage.prompt)
        thread.events.push({ ...callAt(`${key} call`, time), usage, seconds, sums, aside: true });
    }
    if (success) thread.events.push({ kind: "compaction", key, time });
  }

  /**
   * @param {Thread} thread
   * @param {Entry} logged
   * @param {string} eventKey
   * @param {number} time
   */
  #readRecord(thread, logged, eventKey, time) {
    this.#recorded = true;
    const apiCallId = textOf(logged.apiCallId);
    const source = textOf(logged.accounting?.sourceSessionId);
    const sequence = amountOf(logged.accounting?.sequence);
    const key = source && sequence >= 0 ? `${source} ${sequence}` : apiCallId || eventKey;
    const measured = { key, usage: usageOf(logged, this.tally), seconds: amountOf(logged.duration) / 1000 };

    const purpose = textOf(logged.interactionType);
    if (ASIDE.test(purpose) || (purpose.includes("subagent") && !thread.subagent)) {
      if (purpose.includes("compaction")) {
        this.#compacting.add(thread);
        // The record may also come after the compaction's own account of it.
        thread.events = thread.events.filter(
          (event) =>
            !(event.kind === "call" && event.aside && countsOf(event.usage) === countsOf(measured.usage)),
        );
      }
      thread.events.push({ ...callAt(key, time), ...measured, aside: true });
      return;
    }
    const begun = this.#begun(thread, apiCallId);
    const step = begun && !begun.record ? begun : this.#begin(thread, apiCallId, callAt(key, time));
    step.record = true;
    Object.assign(step.call, measured);
    this.#pieces.noteRecord(step.call, logged);
    // A fork's copied records still name the session that made them.
    if (thread === this.main && source && source !== thread.id && !thread.ancestors.includes(source))
      thread.ancestors.unshift(source);
  }

  /**
   * @param {Thread} thread
   * @param {string} apiCallId
   */
  #begun(thread, apiCallId) {
    const current = this.#current.get(thread);
    const isHalfLogged = !(current?.record && current.message);
    const mayBeCurrent = !apiCallId || (!current?.apiCallId && isHalfLogged);
    return this.#stepsById.get(apiCallId) ?? (mayBeCurrent ? current : undefined);
  }

  /**
   * @param {Thread} thread
   * @param {string} apiCallId
   * @param {CallEvent} call
   */
  #begin(thread, apiCallId, call) {
    /** @type {Step} */
    const step = { call, apiCallId };
    if (apiCallId) this.#stepsById.set(apiCallId, step);
    this.#current.set(thread, step);
    thread.events.push(call);
    if (thread === this.main) this.#pieces.cutAt(call);
    return step;
  }

  /** @param {string} subagentId */
  #threadOf(subagentId) {
    const { session } = this;
    const thread = this.threads.get(subagentId) ?? {
      agent: "copilot",
      id: subagentId ? `${session.id} ${subagentId}` : session.id,
      ancestors: subagentId ? [session.id] : [],
      subagent: Boolean(subagentId),
      events: [],
      session,
      subagentId,
    };
    this.threads.set(subagentId, thread);
    return thread;
  }
}

/**
 * @param {string} key
 * @param {number} time
 * @param {unknown} [model]
 * @returns {CallEvent}
 */
const callAt = (key, time, model) => ({
  kind: "call",
  key,
  time,
  end: time,
  usage: withoutCounts(model),
  final: true,
});

export class Reader {
  /** @type {SessionReader[]} More than one only where logs were joined into one file. */
  #sessions = [];
  /** VS Code keeps transcripts in this format, of chats that its own logs tell of. */
  #inTranscript = false;

  /**
   * @param {string} unnamed
   * @param {LineTally} tally
   */
  constructor(unnamed, tally) {
    this.fallbackId = SESSION_FOLDER.exec(unnamed)?.[1] ?? unnamed;
    this.tally = tally;
  }

  /** @param {Entry} entry */
  read(entry) {
    if (entry.type === "session.start") {
      this.#inTranscript = Boolean(entry.data.vscodeVersion);
      this.#open(textOf(entry.data.sessionId), timeOf(entry.timestamp));
    } else if (!this.#inTranscript) {
      (this.#sessions.at(-1) ?? this.#open("", Number.NaN)).read(entry);
    }
  }

  finish() {
    return this.#sessions.flatMap((session) => session.finish());
  }

  /**
   * @param {string} id
   * @param {number} time
   */
  #open(id, time) {
    const session = new SessionReader(id || this.fallbackId, time, this.tally);
    this.#sessions.push(session);
    return session;
  }
}
