// A tool's result can hold the sum of subagents that also wrote logs of their own. Each token counts once.

/** @import { CallEvent, LogEvent, Thread, Usage } from "../../core/records.js" */

const EXACT = /** @type {const} */ (["prompt", "cached", "output"]);
const COUNTS = /** @type {const} */ ([...EXACT, "written", "writtenLong", "reportedUsd"]);

/** @param {Thread} thread */
const callsOf = ({ events }) => events.filter((event) => event.kind === "call");
/** @param {CallEvent} call */
const isSum = ({ sums }) => sums !== undefined;

/**
 * @param {CallEvent} sum
 * @param {Set<CallEvent>} calls Loses those that the sum holds.
 * @returns {Usage} The part of the sum that none of them accounts for.
 */
function restOf(sum, calls) {
  const rest = { ...sum.usage, reasoning: undefined };
  for (const call of calls) {
    if (call.time > sum.time || call.usage.prompt > rest.prompt) continue;
    calls.delete(call);
    for (const name of COUNTS) rest[name] = Math.max(0, (rest[name] ?? 0) - (call.usage[name] || 0));
  }
  return { ...rest, cached: Math.min(rest.cached, rest.prompt) };
}

/**
 * A log that came without its folder is still known for a subagent's if it adds up to a sum exactly.
 * @param {Thread[]} threads
 */
export function assemble(threads) {
  const totalOf = (/** @type {CallEvent[]} */ calls) =>
    String(EXACT.map((name) => calls.reduce((total, { usage }) => total + (usage[name] || 0), 0)));
  const parents = new Map(
    threads.flatMap((thread) =>
      callsOf(thread)
        .filter(isSum)
        .map((sum) => [totalOf([sum]), thread.id]),
    ),
  );
  return threads.map((thread) => {
    const parent =
      parents.size > 0 &&
      !thread.subagent &&
      parents.get(totalOf(callsOf(thread).filter((call) => !isSum(call))));
    return parent && parent !== thread.id ? { ...thread, ancestors: [parent], subagent: true } : thread;
  });
}

/** @param {Thread[]} threads Originals first. */
export function settle(threads) {
  const seen = new Set();
  const own = threads.map((thread) => ({
    thread,
    calls: callsOf(thread).filter(({ key }) => !seen.has(key) && seen.add(key)),
  }));
  const children = Map.groupBy(own, ({ thread }) => thread.subagent && thread.ancestors[0]);

  /** @type {Map<LogEvent["key"], Usage>} By key, since a fork repeats its parent's sums. */
  const rests = new Map();
  for (const { thread, calls } of own) {
    // A subagent's own subagents lie below the same session.
    const family = children.get(thread.subagent ? thread.ancestors[0] : thread.id) ?? [];
    const sums = calls.filter(isSum);
    if (sums.length === 0) continue;
    const below = family.flatMap((child) => (child.thread === thread ? [] : child.calls));
    const unsummed = new Set(below.filter((call) => !isSum(call)));
    for (const sum of sums) rests.set(sum.key, restOf(sum, unsummed));
  }
  for (const thread of threads) {
    for (const event of thread.events)
      if (event.kind === "call") event.usage = rests.get(event.key) ?? event.usage;
    thread.events = thread.events.filter((event) => event.kind !== "call" || event.usage.prompt !== 0);
  }
}
