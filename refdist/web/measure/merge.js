// Merges what all the files say, so that each call, tool call and prompt is counted once.

import { LOGGING_AGENTS } from "../agents/lookup.js";
import { later } from "../io/fields.js";
import { conversationsOf } from "./lineage.js";
import { timelineOf } from "./timeline.js";

/** @import { MergeRules } from "../agents/contract.js" */
/** @import { Conversation } from "./lineage.js" */
/** @import { CallEvent, LogEvent, Pricer, PromptEvent, Thread, Timeline } from "../core/records.js" */
/** @typedef {Map<string, {event: LogEvent, owner: Thread}>} Claims By key. */

/** @param {Exclude<LogEvent, PromptEvent>} event */
const keyOf = (event) => (event.kind === "tool" && event.call ? `${event.call.key} ${event.key}` : event.key);

/**
 * A copy can be more complete than the original, if the response was still arriving.
 * @param {LogEvent} original
 * @param {LogEvent} copy
 */
function complete(original, copy) {
  if (original.kind === "call" && copy.kind === "call") {
    if (copy.usage.output > original.usage.output || Number.isNaN(original.usage.prompt)) {
      original.usage = copy.usage;
      original.end = later(original.end, copy.end);
    }
    if (copy.usage.reportedUsd && !original.usage.reportedUsd && copy.usage.output === original.usage.output)
      original.usage = copy.usage;
    original.final ||= copy.final;
  } else if (original.kind === "tool" && copy.kind === "tool" && Number.isNaN(original.end)) {
    // A copy with a rewritten time says nothing about when the result came.
    if (copy.time === original.time) original.end = copy.end;
    if (Number.isNaN(original.seconds)) original.seconds = copy.seconds;
    original.failed ??= copy.failed;
  }
}

/**
 * The events that no earlier conversation has claimed. Of prompts, only those that led to a call.
 * @param {Conversation} conversation
 * @param {Claims} claims Gains this conversation's.
 * @param {MergeRules} rules
 */
function claimEvents({ parts }, claims, { copiesOnlyAtStart = false }) {
  const [owner] = parts;
  /** @type {LogEvent[]} */
  const events = [];
  /** @type {PromptEvent | undefined} */
  let unanswered;
  let copies = 0;

  /**
   * @param {LogEvent} event
   * @param {string | undefined} key
   */
  function claim(event, key) {
    if (key) claims.set(key, { event, owner });
    if (event.kind === "call" && event.alias) claims.set(event.alias, { event, owner });
    events.push(event);
  }

  for (const part of parts) {
    let pastReplay = false;
    let followsCopy = false;
    for (const event of part.events) {
      if (event.kind === "prompt") {
        unanswered = event;
        continue;
      }
      let key = keyOf(event);
      let original = claims.get(key);
      if (pastReplay && original && original.owner !== owner) {
        key = `${owner.id} ${key}`;
        original = claims.get(key);
      }
      if (original?.owner.subagent === owner.subagent) complete(original.event, event);
      if (event.kind === "call") {
        if (original) copies += event.usage.passes?.length ?? 1;
        if (event.aside || event.sums !== undefined) {
          if (!original) claim(event, key);
          continue;
        }
        if (!original && unanswered && !claims.has(unanswered.key ?? "")) claim(unanswered, unanswered.key);
        unanswered = undefined;
        if (!original && followsCopy) event.inherits = true;
        followsCopy = (original?.owner ?? owner) !== owner;
        pastReplay ||= copiesOnlyAtStart && (original?.owner ?? owner) === owner;
      }
      if (event.kind === "tool" && unanswered && !event.call?.usage.prompt) event.stray = true;
      if (!original) claim(event, key);
    }
  }
  return { events, copies };
}

/**
 * Merging changes events, and what was read is merged again with each later pick.
 * @param {Thread} thread
 * @returns {Thread}
 */
function workingCopy(thread) {
  /** @type {Map<CallEvent, CallEvent>} */
  const calls = new Map();
  for (const event of thread.events) if (event.kind === "call") calls.set(event, { ...event });
  const events = thread.events.map((event) => {
    if (event.kind === "call") return calls.get(event) ?? event;
    const copy = { ...event };
    if (copy.kind === "tool" && copy.call) copy.call = calls.get(copy.call) ?? copy.call;
    return copy;
  });
  return { ...thread, events };
}

/** @param {Thread[]} threads */
const eventCount = (threads) => threads.reduce((count, { events }) => count + events.length, 0);

/**
 * @param {Thread[]} threads Of one agent.
 * @param {MergeRules} rules
 * @param {Pricer} price
 */
function mergeAgent(threads, rules, price) {
  const assembled = rules.assemble?.(threads) ?? threads;
  if (rules.keyless) {
    const timelines = assembled.map((thread) => timelineOf(thread, thread.events, price));
    return { timelines, copies: eventCount(threads) - eventCount(assembled) };
  }
  const conversations = conversationsOf(assembled.map(workingCopy));
  rules.settle?.(conversations.flatMap(({ parts }) => parts));

  /** @type {Map<string | undefined, Claims>} */
  const families = new Map();
  // A later copy can complete an event, so all are claimed before any timeline is built.
  const allClaimed = conversations.map((conversation) => {
    const family = rules.keysAmongRelatives ? conversation.line.at(-1) : undefined;
    const claims = families.get(family) ?? new Map();
    families.set(family, claims);
    return claimEvents(conversation, claims, rules);
  });

  /** @type {Map<string, Timeline>} */
  const timelines = new Map();
  let copies = 0;
  for (const [at, conversation] of conversations.entries()) {
    const [thread] = conversation.parts;
    const claimed = allClaimed[at];
    copies += claimed.copies;
    const timeline = timelineOf(thread, claimed.events, price);
    if (thread.subagent) {
      timeline.session = conversation.line
        .map((id) => timelines.get(id))
        .find((above) => above?.subagent === false);
      if (timeline.session && timeline.calls.length + timeline.sums.length) timeline.session.delegated = 1;
    }
    timelines.set(thread.id, timeline);
  }
  return { timelines: [...timelines.values()], copies };
}

/**
 * @param {Thread[]} threads From all files, in any order.
 * @param {Pricer} price
 * @returns {Promise<{timelines: Timeline[], copies: number}>} `copies` counts calls.
 */
export async function merge(threads, price) {
  const met = new Set(threads.map(({ agent }) => agent));
  const merged = await Promise.all(
    LOGGING_AGENTS.filter(({ id }) => met.has(id)).map(async ({ id, log }) => {
      const own = threads.filter(({ agent }) => agent === id);
      return mergeAgent(own, (await log.load()).MERGE_RULES, price);
    }),
  );
  return {
    timelines: merged.flatMap(({ timelines }) => timelines),
    copies: merged.reduce((sum, { copies }) => sum + copies, 0),
  };
}
