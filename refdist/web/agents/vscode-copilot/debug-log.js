// Reads a debug log: main.jsonl, or a child's file beside it. Input holds the cache, whose writes are not logged.

import { amountOf, isImpossibleTime, textOf, tokensOf } from "../../io/fields.js";
import { TEXT_ENDS, whole } from "../../io/wanted.js";
import { vitalTokensOf, withoutCounts } from "../missing-counts.js";
import description from "./agent.json" with { type: "json" };

/** @import { LineTally, LogEvent, Thread } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

/**
 * A child's `label` says what it was started for. `children` has the label of each, by id.
 * @typedef {Thread & {label: string, children: [string, string][]}} DebugThread
 */

export const DEBUG_FIELDS = {
  ...whole("ts dur sid type name spanId status"),
  attrs: {
    ...whole("model debugName inputTokens cachedTokens outputTokens childSessionId label result"),
    content: TEXT_ENDS,
  },
};

const CHILD_FILE = /(?:^|\/)(?:([\da-f]{8}-[\da-f-]{27})\/)?(title|categorization|\w*subagent)-[^/]*$/i;
const SUBAGENT = /subagent/i;
const COMPACTION = /^summarizeConversationHistory/;
const TITLE = /^title$/;
const BAD_EXIT = /(?:^|\n|\\n)Command exited with code [1-9]/;
const NOTICE = /^\[Terminal \S+ notification:/;

export class DebugLog {
  /** @type {Map<string, {thread: DebugThread, starts: Map<LogEvent, number>, latest: number}>} By session. */
  #sessions = new Map();

  /**
   * @param {string} unnamed
   * @param {LineTally} tally
   */
  constructor(unnamed, tally) {
    const [, parent, label] = CHILD_FILE.exec(unnamed) ?? [];
    this.ancestors = parent ? [parent] : [];
    this.label = label ?? "";
    this.tally = tally;
  }

  /** @param {Entry} span */
  read(span) {
    const session = this.#sessions.get(span.sid) ?? this.#open(span.sid);
    const { thread, starts } = session;
    if (span.type === "child_session_ref")
      thread.children.push([
        textOf(span.attrs?.childSessionId),
        textOf(span.attrs?.label) || textOf(span.name),
      ]);
    if (span.type === "llm_request" && /^tool\/runSubagent/.test(textOf(span.attrs?.debugName)))
      thread.label ||= "subagent";
    for (const event of this.#eventsOf(span)) {
      if (event.time && !isImpossibleTime(event.time)) session.latest = event.time;
      starts.set(event, session.latest);
    }
  }

  /** A span is written when it ends, so the file's order is not the order in which things began. */
  finish() {
    const rank = (/** @type {LogEvent} */ { kind }) => Number(kind !== "prompt");
    return Array.from(this.#sessions.values(), ({ thread, starts }) => ({
      ...thread,
      events: [...starts]
        .sort(([a, atA], [b, atB]) => atA - atB || rank(a) - rank(b))
        .map(([event]) => event),
    }));
  }

  /** @param {string} id */
  #open(id) {
    const { ancestors, label } = this;
    /** @type {DebugThread} */
    const thread = {
      agent: "vscode-copilot",
      id,
      ancestors,
      subagent: false,
      events: [],
      label,
      children: [],
    };
    const session = { thread, starts: new Map(), latest: 0 };
    this.#sessions.set(id, session);
    return session;
  }

  /**
   * @param {Entry} span
   * @returns {LogEvent[]}
   */
  #eventsOf({ ts, dur, sid, type, name, spanId, status, attrs }) {
    // Span ids start again whenever the window is reloaded.
    const key = `${type} ${sid} ${spanId} ${amountOf(ts)}`;
    const time = amountOf(ts);
    const timed = { key, time, end: time + amountOf(dur), seconds: amountOf(dur) / 1000 };
    if (type === "user_message")
      return NOTICE.test(textOf(attrs?.content)) ? [] : [{ kind: "prompt", key, time }];
    if (type === "tool_call") {
      const exitedBadly = description.logs.shellTools.includes(name) && BAD_EXIT.test(textOf(attrs?.result));
      const failed = exitedBadly || (textOf(status) ? status === "error" : undefined);
      return [{ kind: "tool", ...timed, name: textOf(name), failed }];
    }

    const usage = type === "llm_request" && this.#usageOf(attrs ?? {}, status === "error");
    if (!usage) return [];
    const isFor = (/** @type {RegExp} */ purpose) =>
      [name, attrs.debugName].some((each) => purpose.test(textOf(each)));
    /** @type {LogEvent} */
    const call = { kind: "call", ...timed, usage, final: true, aside: isFor(COMPACTION) || isFor(TITLE) };
    return isFor(COMPACTION) && status !== "error"
      ? [call, { kind: "compaction", key: `after ${key}`, time }]
      : [call];
  }

  /**
   * @param {Entry} attrs
   * @param {boolean} failed
   */
  #usageOf({ model, inputTokens, cachedTokens, outputTokens }, failed) {
    const [prompt, output] = [inputTokens, outputTokens].map(failed ? tokensOf : vitalTokensOf);
    const cached = tokensOf(cachedTokens);
    const cacheLogged = typeof cachedTokens === "number";
    if (!(cached <= prompt && output >= 0)) this.tally.damaged += 1;
    else if (prompt > 0)
      return { prompt, cached: cacheLogged ? cached : Number.NaN, output, cacheLogged, model: textOf(model) };
    return failed ? undefined : withoutCounts(model);
  }
}

/**
 * A child is known by its parent's word, or else by its own file. One that is no subagent, such as the
 * request for a title, is only an aside.
 * @param {Thread[]} threads
 * @returns {Thread[]}
 */
export function withChildrenLinked(threads) {
  const logs = /** @type {DebugThread[]} */ (threads);
  const links = new Map(
    logs.flatMap(({ id, children }) => children.map(([child, label]) => [child, { ancestors: [id], label }])),
  );
  return logs.map((thread) => {
    const { ancestors, label } = links.get(thread.id) ?? thread;
    if (!label) return thread;
    const events = SUBAGENT.test(label)
      ? thread.events
      : thread.events.map((event) => (event.kind === "call" ? { ...event, aside: true } : event));
    return { ...thread, ancestors, subagent: true, events };
  });
}
