// Reads pi's session files. A session is a tree of entries, and every branch of it counts.

import { amountOf, objectsOf, textOf, timeOf, tokensOf } from "../../io/fields.js";
import { sized, whole } from "../../io/wanted.js";
import { vitalTokensOf, withoutCounts } from "../missing-counts.js";
import { Branches } from "./branches.js";
import { assemble, settle } from "./children.js";

/** @import { CallEvent, LineTally, Thread, ToolEvent, Usage } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

const USAGE = {
  ...whole("input cacheRead cacheWrite cacheWrite1h output reasoning totalTokens"),
  cost: whole("total"),
};

export const FIELDS = {
  ...whole("type id parentId timestamp parentSession branchedFrom model modelId"),
  ...whole("firstKeptEntryId firstKeptEntryIndex"),
  ...sized("summary content"),
  usage: USAGE,
  message: {
    ...whole("role model stopReason timestamp toolCallId toolName isError durationMs excludeFromContext"),
    ...sized("content sections toolsAdded command output"),
    usage: USAGE,
    content: whole("type id name"),
  },
};

/** @type {import("../contract.js").MergeRules} A fork copies entries with their ids and times. */
export const MERGE_RULES = { assemble, settle };

const ID_IN_PATH = /_([^_/\\]+)\.jsonl$/;
/** A subagent's log lies below a folder that is named as its parent's log is. */
const PARENT_IN_PATH = /^.*\dZ_([^_/]+)\//;
/** Extensions bring these tools, whose usage is the sum of their subagents'. */
const DELEGATES = /agent|_wait$/i;
/** A request that seems to take longer has a wrong start. */
const LONGEST_CALL_SECONDS = 86_400;

/**
 * @param {Entry} logged
 * @param {string} model
 * @returns {Usage}
 */
function usageOf(logged, model) {
  const [cached, written] = [tokensOf(logged.cacheRead), tokensOf(logged.cacheWrite)];
  const [input, output] = [vitalTokensOf(logged.input), vitalTokensOf(logged.output)];
  // Before version 0.63.0, input from Google held the cached part, and so did the cost of input.
  const holdsCache = cached > 0 && cached <= input && logged.totalTokens === input + output;
  return {
    prompt: input + (holdsCache ? 0 : cached) + written,
    cached,
    written,
    writtenLong: Math.min(tokensOf(logged.cacheWrite1h) || 0, written),
    output,
    ...(amountOf(logged.reasoning) <= logged.output && { reasoning: logged.reasoning }),
    cacheLogged: typeof logged.cacheRead === "number",
    model,
    reportedUsd: (!holdsCache && amountOf(logged.cost?.total)) || undefined,
  };
}

/** @param {Entry} entry An id is only unique within its file. */
const keyOf = ({ id, timestamp }) => `${textOf(id)} ${textOf(timestamp)}`;

class SessionReader {
  #model = "";
  #branches = new Branches();
  /** @type {Map<string, ToolEvent>} */
  #running = new Map();

  /**
   * @param {string} id
   * @param {Entry} header
   * @param {LineTally} tally
   * @param {string} [spawner] The session that it is a subagent of.
   */
  constructor(id, header, tally, spawner) {
    const parent = spawner ?? ID_IN_PATH.exec(textOf(header.parentSession ?? header.branchedFrom))?.[1];
    /** @type {Thread} */
    this.thread = {
      agent: "pi",
      id,
      ancestors: parent ? [parent] : [],
      subagent: Boolean(spawner),
      events: [],
    };
    this.tally = tally;
  }

  /** @param {Entry} entry */
  read(entry) {
    const { type, usage } = entry;
    this.#branches.add(entry);
    if (type === "message") this.#readMessage(entry);
    else if (type === "model_change") this.#model = textOf(entry.modelId);
    else this.#addAside(entry, usage, textOf(entry.model) || this.#model);
    if (type === "compaction")
      this.thread.events.push({ kind: "compaction", key: keyOf(entry), time: timeOf(entry.timestamp) });
  }

  /** @param {Entry} entry */
  #readMessage(entry) {
    const { message } = entry;
    const time = timeOf(entry.timestamp);
    if (message.role === "user") {
      this.thread.events.push({ kind: "prompt", key: `prompt ${keyOf(entry)}`, time });
    } else if (message.role === "assistant") {
      this.#readReply(entry);
    } else if (message.role === "toolResult") {
      // The log does not say which model a tool used.
      const sums = DELEGATES.test(textOf(message.toolName)) ? Number.NaN : undefined;
      this.#addAside(entry, message.usage, "", sums);
      const tool = this.#running.get(message.toolCallId);
      if (!tool) return;
      this.#running.delete(message.toolCallId);
      tool.end = time;
      tool.seconds = amountOf(message.durationMs) / 1000;
      if (typeof message.isError === "boolean") tool.failed = message.isError;
    }
  }

  /** @param {Entry} entry */
  #readReply(entry) {
    const { usage, model, stopReason, timestamp: start, durationMs, content } = entry.message;
    this.#model = textOf(model) || this.#model;
    const call = this.#callOf(entry, usage ?? {}, this.#model);
    const asked = objectsOf(content).filter(({ type }) => type === "toolCall");
    const isCut = stopReason === "aborted" || stopReason === "error";
    const wasAnswering = stopReason === "aborted" && objectsOf(content).length > asked.length;
    if (isCut && !wasAnswering && !call.usage.prompt) return;
    const seconds = (durationMs === undefined ? call.end - amountOf(start) : amountOf(durationMs)) / 1000;
    if (seconds >= 0 && seconds < LONGEST_CALL_SECONDS) call.seconds = seconds;
    this.#branches.place(call);
    this.thread.events.push(call);
    for (const [index, { id, name }] of asked.entries()) {
      /** @type {ToolEvent} */
      const tool = {
        kind: "tool",
        key: `tool ${index}`,
        call,
        name: textOf(name),
        time: call.end,
        end: Number.NaN,
        seconds: Number.NaN,
      };
      this.#running.set(textOf(id), tool);
      this.thread.events.push(tool);
    }
  }

  /**
   * @param {Entry} entry
   * @param {Entry | undefined} usage
   * @param {string} model
   * @param {number} [sums]
   */
  #addAside(entry, usage, model, sums) {
    const call = usage && this.#callOf(entry, usage, model);
    if (call?.usage.prompt) this.thread.events.push({ ...call, aside: true, sums });
  }

  /**
   * @param {Entry} entry
   * @param {Entry} logged
   * @param {string} model
   * @returns {CallEvent}
   */
  #callOf(entry, logged, model) {
    const counts = usageOf(logged, model);
    const isDamaged = Number.isNaN(counts.prompt + counts.output);
    if (isDamaged) this.tally.damaged += 1;
    const usage = isDamaged || counts.prompt === 0 ? withoutCounts(model) : counts;
    const time = timeOf(entry.timestamp);
    return { kind: "call", key: `${keyOf(entry)} ${usage.prompt}`, time, end: time, usage, final: true };
  }
}

export class Reader {
  /** @type {SessionReader[]} More than one only where logs were joined into one file. */
  #sessions = [];

  /**
   * @param {string} unnamed Stands in where the log does not name its session.
   * @param {LineTally} tally
   */
  constructor(unnamed, tally) {
    this.unnamed = unnamed;
    this.tally = tally;
  }

  /** @param {Entry} entry */
  read(entry) {
    if (entry.type === "session") this.#open(entry);
    else (this.#sessions.at(-1) ?? this.#open({})).read(entry);
  }

  finish() {
    return this.#sessions.map(({ thread }) => thread);
  }

  /** @param {Entry} header */
  #open(header) {
    const id = textOf(header.id) || this.unnamed;
    const above = PARENT_IN_PATH.exec(this.unnamed)?.[1];
    const session = new SessionReader(id, header, this.tally, above === id ? undefined : above);
    this.#sessions.push(session);
    return session;
  }
}
