// Replays a chatSessions journal. It has turns, their steps and their tools; its token counts cover only
// part of a turn, and are not read.

import { amountOf, objectsOf, textOf } from "../../io/fields.js";
import { whole } from "../../io/wanted.js";
import { withoutCounts } from "../missing-counts.js";

/** @import { LineTally, LogEvent, Thread } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */
/** @typedef {Thread & {turns: LogEvent[][]}} JournalThread `turns` has its events, by request. */
/** @typedef {{id: string, state: Entry, requests: Map<unknown, Entry>}} Chat `requests` keeps undone ones too. */

const ROUND = { id: /** @type {const} */ (true), toolCalls: whole("name") };
const METADATA = { toolCallRounds: ROUND };
const RESULT = { metadata: METADATA, timings: whole("totalElapsed"), errorDetails: {} };
const REQUEST = { ...whole("requestId timestamp modelId isSystemInitiated"), result: RESULT };

/** An entry's value can be any part of the chat. */
export const JOURNAL_FIELDS = {
  ...whole("kind k i sessionId"),
  requests: REQUEST,
  v: { ...whole("sessionId"), requests: REQUEST, ...REQUEST, ...RESULT, ...METADATA, ...ROUND },
};

const [OPEN, SET, APPEND] = [0, 1, 2];
const KEPT = new Set(["requests", ...Object.keys({ ...REQUEST, ...RESULT, ...METADATA, ...ROUND })]);
const SESSION_FILE = /([\da-f]{8}-[\da-f-]{27})\.json[^/]*$/;

/**
 * @param {Entry} state
 * @param {Entry} entry
 * @returns {boolean} False where its path leads nowhere, as after a damaged line.
 */
function apply(state, { kind, k, v, i }) {
  const fits = (/** @type {any} */ holder, /** @type {any} */ step) =>
    Array.isArray(holder) ? step >= 0 && step <= holder.length : holder instanceof Object && KEPT.has(step);
  let holder = state;
  for (const step of k.slice(0, -1)) holder = fits(holder, step) ? holder[step] : undefined;
  const last = k.at(-1);
  if (!fits(holder, last)) return false;
  if (kind === SET) holder[last] = v;
  else
    holder[last] = [
      ...objectsOf(holder[last]).slice(0, Number.isInteger(i) ? i : undefined),
      ...objectsOf(v),
    ];
  return true;
}

/**
 * @param {Entry} request
 * @returns {LogEvent[]}
 */
function eventsOf({ requestId, timestamp, modelId, isSystemInitiated, result }) {
  const time = amountOf(timestamp);
  const rounds = objectsOf(result?.metadata?.toolCallRounds);
  // A plain answer lists no rounds.
  if (rounds.length === 0 && result && !result.errorDetails) rounds.push({});
  const usage = withoutCounts(textOf(modelId).replace(/^copilot\//, ""));

  /** @type {LogEvent[]} */
  const events = isSystemInitiated || rounds.length === 0 ? [] : [{ kind: "prompt", time }];
  for (const [at, round] of rounds.entries()) {
    const key = `${time} ${textOf(round.id) || textOf(requestId)} ${at}`;
    const untimed = { time, end: Number.NaN, seconds: Number.NaN };
    const end = round === rounds.at(-1) ? time + amountOf(result.timings?.totalElapsed) : Number.NaN;
    events.push({ kind: "call", key, ...untimed, end, usage, final: true });
    for (const [index, { name }] of objectsOf(round.toolCalls).entries())
      events.push({ kind: "tool", key: `${key} ${index}`, ...untimed, name: textOf(name) });
  }
  return events;
}

export class Journal {
  /** @type {Chat[]} More than one only where journals were joined into one file. */
  #chats = [];

  /**
   * @param {string} unnamed
   * @param {LineTally} tally
   */
  constructor(unnamed, tally) {
    this.fallbackId = SESSION_FILE.exec(unnamed)?.[1] ?? unnamed;
    this.tally = tally;
  }

  /** @param {Entry} entry */
  read(entry) {
    const { kind, k, v } = entry;
    if (kind === OPEN || this.#chats.length === 0) {
      const id = (kind === OPEN && textOf(v.sessionId)) || this.fallbackId;
      this.#chats.push({ id, state: { requests: kind === OPEN ? v.requests : [] }, requests: new Map() });
    }
    const { state, requests } = this.#chats[this.#chats.length - 1];
    if (kind !== OPEN) {
      const isKept =
        k[0] === "requests" && k.every((/** @type {any} */ step) => Number.isInteger(step) || KEPT.has(step));
      if (!isKept || (kind !== SET && kind !== APPEND)) return;
      if (!apply(state, entry)) this.tally.damaged += 1;
      if (k.length > 2) return;
    }
    for (const request of objectsOf(state.requests))
      requests.set(textOf(request.requestId) || request, request);
  }

  /** @returns {JournalThread[]} */
  finish() {
    return this.#chats.map(({ id, requests }) => {
      const turns = Array.from(requests.values(), eventsOf).filter((events) => events.length);
      return {
        agent: "vscode-copilot",
        id,
        ancestors: [],
        subagent: false,
        events: turns.flat(),
        turns,
        lacks: ["compactions", "subagents"],
      };
    });
  }
}
