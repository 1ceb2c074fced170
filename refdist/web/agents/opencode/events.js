// Turns one message and its parts into events.

import { later } from "../../io/fields.js";
import { LAYOUTS } from "./pieces.js";
import { usageOf } from "./usage.js";

/** @import { CallEvent, LogEvent } from "../../core/records.js" */
/** @import { Message, Part, Tokens } from "./pieces.js" */
/** @typedef {{tokens: Tokens, parts: Part[]}} Step */

/**
 * A message of several steps keeps only the last one's tokens, so its parts are counted then.
 * @param {Message} message
 * @param {Part[]} parts
 * @returns {Step[]}
 */
function stepsOf(message, parts) {
  const logged = parts.filter((part) => part.type === "step").map(({ tokens }) => tokens);
  const isOneStep = logged.length === 0 || (logged.length === 1 && message.tokens.prompt > 0);
  /** @type {Step[]} */
  const steps = (isOneStep ? [message.tokens] : logged).map((tokens) => ({ tokens, parts: [] }));
  const lastMark = parts.findLast(({ type }) => type === "start" || type === "step");
  if (logged.length && lastMark?.type === "start")
    steps.push({ tokens: { ...logged[0], prompt: 0 }, parts: [] });
  let at = 0;
  for (const part of parts) {
    steps[at].parts.push(part);
    if (part.type === "step" && at < steps.length - 1) at += 1;
  }
  return steps;
}

/**
 * Whether the model answered in a step that has no counts, as when it was interrupted. The record of a
 * command that the person ran has a tool too, but no step starts in it, and it does not fail.
 * @param {Message} message
 * @param {Part[]} parts The step's.
 */
function wasAnswered({ role, layout, failed }, parts) {
  const has = (/** @type {string[]} */ ...types) => parts.some(({ type }) => types.includes(type));
  const began = has("start", "step") || failed || layout === LAYOUTS.version2;
  return role === "assistant" && began && has("tool", "supplied", "reasoning");
}

/**
 * @param {Message} message
 * @param {Part[]} parts In order.
 * @param {string} version The session's.
 * @returns {LogEvent[]}
 */
export function eventsOf(message, parts, version) {
  const { id, role, created, completed, summarises, failed } = message;
  if (role === "user")
    return parts.some(({ type }) => type === "supplied") ? [{ kind: "prompt", key: id, time: created }] : [];

  /** @type {LogEvent[]} */
  const events = [];
  let start = created;
  for (const [at, { tokens, parts: own }] of stepsOf(message, parts).entries()) {
    if (tokens.prompt === 0 && !wasAnswered(message, own)) continue;
    const tools = own.filter((part) => part.type === "tool");
    // A message is completed only once its tools have run, so its output ends as the last of them starts.
    const end = tools.length ? tools.map((tool) => tool.start).reduce(later) : completed;
    /** @type {CallEvent} */
    const call = {
      kind: "call",
      key: `${id} ${at}`,
      time: start || created,
      end,
      seconds: end >= start ? (end - start) / 1000 : Number.NaN,
      usage: usageOf(tokens, message, version),
      final: true,
      aside: summarises,
    };
    events.push(call);
    for (const { id: key, name, start, end, failed } of tools)
      events.push({
        kind: "tool",
        key,
        call,
        time: start || created,
        end,
        seconds: Number.NaN,
        name,
        failed,
      });
    start = tools.map((tool) => tool.end).reduce(later, Number.NaN);
  }
  if (summarises && !failed) events.push({ kind: "compaction", key: id, time: created });
  return events;
}
