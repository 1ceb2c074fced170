// Works out how threads descend from each other, and so in what order they may claim a call.

import { forgetImpossibleTimes } from "./impossible-times.js";

/** @import { LogEvent, Thread } from "../core/records.js" */

/**
 * A thread, and everything that the files say about it.
 * @typedef {object} Conversation
 * @property {Thread[]} parts The fullest account first.
 * @property {string[]} line Its own id, then its parent's, and so on up.
 */

/** @param {Thread} thread One without times comes last, since a copy with times tells more. */
const startOf = ({ events }) => events.find(({ time }) => time)?.time ?? Number.MAX_SAFE_INTEGER;

/** @param {Thread} thread */
const endOf = ({ events }) => events.findLast(({ time }) => time)?.time ?? 0;

/** @param {Thread} a @param {Thread} b */
const byId = (a, b) => Number(a.id > b.id) - Number(a.id < b.id);

/** @param {Thread} a @param {Thread} b */
const byEcho = (a, b) => Number(a.echo ?? false) - Number(b.echo ?? false);

/**
 * @param {LogEvent} event
 * @param {number} forkedAt
 * @returns {LogEvent}
 */
function withoutRewrittenTime(event, forkedAt) {
  if (event.time < forkedAt) return event;
  return "end" in event ? { ...event, time: Number.NaN, end: Number.NaN } : { ...event, time: Number.NaN };
}

/**
 * Where a fork's parent is absent, the replay is the only record of its calls. They count, but not
 * as a subagent's work, and not with the times that the copying gave them.
 * @param {Thread} fork
 * @returns {Thread[]}
 */
function adoptReplay(fork) {
  if (!fork.replay) return [fork];
  const { length, forkedAt, ofSubagent } = fork.replay;
  const replayed = fork.events.slice(0, length).map((event) => withoutRewrittenTime(event, forkedAt));
  const own = fork.events.slice(length);
  if (!fork.subagent) return [{ ...fork, events: [...replayed, ...own] }];
  const [id, ...ancestors] = fork.ancestors;
  return [
    { agent: fork.agent, id, ancestors, subagent: ofSubagent, echo: true, events: replayed },
    { ...fork, events: own },
  ];
}

/** @param {Thread[]} threads */
function parentsOf(threads) {
  /** @type {Map<string, string>} */
  const parents = new Map();
  for (const { ancestors } of threads) {
    for (let at = 1; at < ancestors.length; at += 1) parents.set(ancestors[at - 1], ancestors[at]);
  }
  // A thread's own word outranks its descendants'.
  for (const { id, ancestors } of threads) if (ancestors.length) parents.set(id, ancestors[0]);
  return parents;
}

/**
 * @param {Thread[]} threads Of one agent, in any order.
 * @returns {Conversation[]} Originals before their copies, whatever the order of files.
 */
export function conversationsOf(threads) {
  // Events that were assembled from pieces have not been through this yet.
  forgetImpossibleTimes(threads);
  const present = new Set(threads.map(({ id }) => id));
  const parts = threads
    .flatMap((thread) => (present.has(thread.ancestors[0]) ? [thread] : adoptReplay(thread)))
    .sort(
      (a, b) => byEcho(a, b) || startOf(a) - startOf(b) || b.events.length - a.events.length || byId(a, b),
    );
  const parents = parentsOf(parts);

  /** @type {Map<string, Conversation>} */
  const conversations = new Map();
  for (const part of parts) {
    const line = new Set([part.id]);
    for (const id of line) line.add(parents.get(id) ?? id);
    const conversation = conversations.get(part.id) ?? { parts: [], line: [...line] };
    conversation.parts.push(part);
    conversations.set(part.id, conversation);
  }

  // A fork that does not name its parent starts at the same time as it. The one that ends
  // first is taken for the original.
  return [...conversations.values()].sort(
    ({ line: lineA, parts: [a] }, { line: lineB, parts: [b] }) =>
      lineA.length - lineB.length ||
      byEcho(a, b) ||
      startOf(a) - startOf(b) ||
      endOf(a) - endOf(b) ||
      a.events.length - b.events.length ||
      byId(a, b),
  );
}
