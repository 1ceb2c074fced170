// Walks one thread's own events in order, and works out its turns, pauses and durations.

import { dayOf } from "../core/days.js";
import { later } from "../io/fields.js";

/** @import { LogEvent, Thread, Timeline, Turn } from "../core/records.js" */

/**
 * A clock that was set back gives no duration, rather than a negative one.
 * @param {number} start
 * @param {number} end
 */
const secondsBetween = (start, end) => (end >= start ? (end - start) / 1000 : Number.NaN);

/**
 * @param {Thread} thread
 * @param {LogEvent[]} events Every prompt is directly followed by a call.
 * @returns {Timeline}
 */
export function timelineOf({ agent, subagent }, events) {
  /** @type {Timeline} */
  const timeline = {
    agent,
    subagent,
    calls: [],
    turns: [],
    tools: [],
    compacted: false,
    seconds: Number.NaN,
  };
  const { calls, turns, tools } = timeline;
  /** @type {Turn | undefined} */
  let turn;
  let promptedAt = Number.NaN;
  let activeUntil = Number.NaN;
  let followsTool = false;

  for (const event of events) {
    const day = dayOf(event.time);
    if (event.kind === "prompt") {
      const pause = calls.length ? secondsBetween(activeUntil, event.time) : Number.NaN;
      // Of a subagent's prompts, only the opening one can count as a turn.
      turn = subagent && calls.length ? undefined : { day, calls: 0, tools: 0, seconds: Number.NaN, pause };
      if (turn) turns.push(turn);
      promptedAt = event.time;
    } else if (event.kind === "call") {
      for (const usage of event.usage.passes ?? [event.usage]) {
        const opens = turn?.calls === 0 ? turn : undefined;
        if (opens) opens.day = day;
        calls.push({ usage, final: event.final, day, previous: calls.at(-1), opens, followsTool });
        followsTool = false;
        if (turn) turn.calls += 1;
      }
      if (turn) turn.seconds = secondsBetween(promptedAt, event.end);
    } else if (event.kind === "tool") {
      tools.push({
        day,
        seconds: event.seconds >= 0 ? event.seconds : secondsBetween(event.time, event.end),
      });
      if (turn && !event.stray) turn.tools += 1;
    } else {
      timeline.compacted = true;
    }
    followsTool = event.kind === "tool";
    if ("end" in event) activeUntil = later(activeUntil, event.end);
  }

  const first = events.find(({ kind }) => kind === "prompt" || kind === "call");
  if (first) timeline.seconds = secondsBetween(first.time, activeUntil);
  return timeline;
}
