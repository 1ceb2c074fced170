// Reads Gemini CLI's chat recordings. Their `$set`, `$patch` and `$rewindTo` lines are not applied:
// they change what the model sees next, not which calls were made.

import { Unreadable } from "../../io/bytes.js";
import { decodeText } from "../../io/decode.js";
import { objectsOf, textOf, timeOf, tokensOf } from "../../io/fields.js";
import { findJson } from "../../io/json.js";
import { TEXT_ENDS, whole } from "../../io/wanted.js";
import { NOT_REPORTED, vitalTokensOf } from "../missing-counts.js";
import { withParents } from "./parents.js";

/** @import { CallEvent, LineTally, LogEvent, PickedFile, ToolEvent, Usage } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */
/** @import { Session } from "./parents.js" */

const MESSAGE = {
  ...whole("type id timestamp model"),
  content: { text: TEXT_ENDS, functionResponse: {} },
  tokens: whole("input cached output thoughts"),
  toolCalls: whole("id name status timestamp"),
};

export const FIELDS = { ...MESSAGE, ...whole("sessionId projectHash kind"), messages: MESSAGE };

/** @type {import("../contract.js").MergeRules} A message keeps its id wherever it is copied. */
export const MERGE_RULES = { assemble: withParents };

const INJECTED = /^\s*(<(session_context|hook_context|state_snapshot)>|(System: )?Please continue\.\s*$)/;
/** A subagent's log lies in a folder that is named after its parent. */
const PARENT_FOLDER = /(?:^|\/)([\da-f]{8}-[\da-f-]{27})\/[^/]+$/;
/** A cancelled call has no outcome. */
const FAILED = new Map([
  ["success", false],
  ["error", true],
]);

/** @param {unknown} content A string, a part, or a list of either. */
function isTyped(content) {
  const parts = [content].flat().map((part) => (typeof part === "string" ? { text: part } : Object(part)));
  if (parts.some(({ functionResponse }) => functionResponse)) return false;
  // Context may also be put in front of what the person typed.
  return parts.some(({ text }) => !INJECTED.test(textOf(text)));
}

/**
 * @param {Entry} reply
 * @param {LineTally} tally
 * @returns {Usage}
 */
function usageOf({ tokens, model }, tally) {
  if (!tokens) return NOT_REPORTED;
  const [prompt, answer] = [tokens.input, tokens.output].map(vitalTokensOf);
  const [cached, thoughts] = [tokens.cached, tokens.thoughts].map(tokensOf);
  if (!(cached <= prompt && answer + thoughts >= 0)) {
    tally.damaged += 1;
    return NOT_REPORTED;
  }
  return {
    prompt,
    cached,
    output: answer + thoughts,
    ...(typeof tokens.thoughts === "number" && { reasoning: thoughts }),
    cacheLogged: typeof tokens.cached === "number",
    model: textOf(model),
  };
}

/** All copies of one reply in a file. It is written again whenever it changes. */
class Reply {
  usage = NOT_REPORTED;
  /** @type {Map<string, Entry>} */
  tools = new Map();

  /** @param {Entry} first */
  constructor({ id, timestamp }) {
    this.key = textOf(id);
    this.time = timeOf(timestamp);
  }

  /**
   * @param {Entry} copy
   * @param {LineTally} tally
   */
  add(copy, tally) {
    const usage = usageOf(copy, tally);
    if (usage.prompt && this.usage.prompt) tally.repeated += 1;
    if (usage.prompt && usage.output >= this.usage.output) this.usage = usage;
    for (const [index, tool] of objectsOf(copy.toolCalls).entries())
      this.tools.set(textOf(tool.id) || `#${index}`, tool);
  }

  /** @returns {LogEvent[]} */
  events() {
    const { key, time, usage } = this;
    // A tool's one time is that of its result. A reply written no sooner does not say when it came.
    const isTimed = ![...this.tools.values()].some(({ timestamp }) => timeOf(timestamp) <= time);
    /** @type {CallEvent} */
    const call = { kind: "call", key, time, end: isTimed ? time : Number.NaN, usage, final: true };
    /** @type {ToolEvent[]} */
    const tools = Array.from(this.tools, ([id, { name, status, timestamp }]) => ({
      kind: "tool",
      key: id,
      call,
      name: textOf(name),
      time,
      end: isTimed ? timeOf(timestamp) : Number.NaN,
      seconds: Number.NaN,
      failed: FAILED.get(status),
    }));
    return usage.prompt ? [call, ...tools] : tools;
  }
}

export class Reader {
  /** @type {{header: Entry, messages: Map<string, Reply | LogEvent>}[]} Several only where logs were joined. */
  #sessions = [];

  /**
   * @param {string} unnamed Stands in where the log does not name its session. It starts with the path.
   * @param {LineTally} tally
   */
  constructor(unnamed, tally) {
    this.unnamed = unnamed;
    this.tally = tally;
  }

  /** @param {Entry} entry */
  read(entry) {
    if (entry.type === undefined && entry.sessionId) {
      this.#open(entry);
      for (const message of objectsOf(entry.messages)) this.#readMessage(message);
    } else {
      this.#readMessage(entry);
    }
  }

  /** @returns {Session[]} */
  finish() {
    const parent = PARENT_FOLDER.exec(this.unnamed)?.[1];
    return this.#sessions.map(({ header: { sessionId, projectHash, kind }, messages }) => ({
      agent: "gemini",
      id: textOf(sessionId) || this.unnamed,
      project: textOf(projectHash),
      ancestors: kind === "subagent" && parent ? [parent] : [],
      subagent: kind === "subagent",
      // Versions that name no kind do not mark a subagent's log.
      lacks: kind ? [] : ["subagents"],
      events: [...messages.values()].flatMap((each) => (each instanceof Reply ? each.events() : each)),
    }));
  }

  /** @param {Entry} header */
  #open(header) {
    const session = { header, messages: new Map() };
    this.#sessions.push(session);
    return session;
  }

  /** @param {Entry} message */
  #readMessage(message) {
    const { messages } = this.#sessions.at(-1) ?? this.#open({});
    const { type, id, content, timestamp } = message;
    if (type === "user" && isTyped(content)) {
      messages.set(id, { kind: "prompt", key: textOf(id), time: timeOf(timestamp) });
    } else if (type === "gemini" && !textOf(id)) {
      this.tally.damaged += 1;
    } else if (type === "gemini") {
      const earlier = messages.get(id);
      const reply = earlier instanceof Reply ? earlier : new Reply(message);
      reply.add(message, this.tally);
      messages.set(id, reply);
    }
  }
}

/**
 * @param {PickedFile} picked
 * @param {string} unnamed
 * @param {LineTally} tally
 */
export async function readDocument({ file }, unnamed, tally) {
  const reader = new Reader(unnamed, tally);
  for (const { value } of findJson(await decodeText(file))) {
    if (value === undefined) tally.damaged += 1;
    for (const entry of objectsOf([value].flat())) reader.read(entry);
  }
  const sessions = reader.finish().filter(({ events }) => events.length);
  if (tally.damaged && sessions.length === 0) throw new Unreadable("broken");
  return sessions;
}
