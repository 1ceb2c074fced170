// Turns one message and its parts into events.

import { later } from "../../io/fields.js";
import { usageOf } from "./usage.js";

/** @import { CallEvent, LogEvent } from "../../core/records.js" */
/** @import { Message, Part, PartIds, Tokens, ToolUse } from "./pieces.js" */
/** @typedef {{tokens: Tokens, tools: (PartIds & ToolUse)[]}} Step */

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
  const steps = (isOneStep ? [message.tokens] : logged).map((tokens) => ({ tokens, tools: [] }));
  let at = 0;
  for (const part of parts) {
    if (part.type === "tool") steps[at].tools.push(part);
    else if (part.type === "step" && at < steps.length - 1) at += 1;
  }
  return steps;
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
  for (const [at, { tokens, tools }] of stepsOf(message, parts).entries()) {
    // An aborted reply has no prompt tokens, nor has the record of a command that the person ran.
    if (tokens.prompt === 0) continue;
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
