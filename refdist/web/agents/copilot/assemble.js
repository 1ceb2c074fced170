// Gives each call one account of its tokens: the events', or else the store's row, or else a shutdown's sum.

import { countsOf } from "./usage.js";

/** @import { CallEvent, LogEvent, Thread } from "../../core/records.js" */
/** @import { StoredCall } from "./store.js" */
/** @typedef {{subagentId: string, call: CallEvent}} Placed */

/**
 * A main thread's `subagentId` is empty.
 * @typedef {{id: string, startedAt: number}} Session
 * @typedef {Thread & {session: Session, subagentId: string}} SessionThread
 */

/** @param {Placed[]} placed Copies of a file repeat its calls. */
const distinctInOrder = (placed) =>
  [...new Map(placed.map((each) => [each.call.key, each])).values()].sort(
    ({ call: a }, { call: b }) => a.time - b.time || 0,
  );

/** @param {Placed[]} placed */
const promptOf = (placed) => placed.reduce((sum, { call }) => sum + call.usage.prompt, 0);

/**
 * Rows and steps share no id. Each of the fewer takes the nearest in time of the others, keeping their order.
 * @param {Placed[]} rows
 * @param {Placed[]} steps
 * @returns {[row: CallEvent, step: CallEvent][]}
 */
function pairedByTime(rows, steps) {
  const [few, many] = rows.length <= steps.length ? [rows, steps] : [steps, rows];
  let at = -1;
  return few.map(({ call }, index) => {
    const distance = (/** @type {number} */ to) => Math.abs(many[to].call.time - call.time);
    const last = many.length - (few.length - index);
    at += 1;
    while (at < last && distance(at + 1) <= distance(at)) at += 1;
    return few === rows ? [call, many[at].call] : [many[at].call, call];
  });
}

/**
 * @param {Placed[]} rows
 * @param {Placed[]} steps
 */
function pairedByThread(rows, steps) {
  const idsOf = (/** @type {Placed[]} */ placed) => new Set(placed.map(({ subagentId }) => subagentId));
  const [ofRows, ofSteps] = [idsOf(rows), idsOf(steps)];
  // Older events name a subagent otherwise than the store does, so those are matched as one thread.
  const threadOf = (/** @type {Placed} */ { subagentId: id }) =>
    !id || (ofRows.has(id) && ofSteps.has(id)) ? id : undefined;
  const stepsByThread = Map.groupBy(steps, threadOf);
  return [...Map.groupBy(rows, threadOf)].flatMap(([id, own]) =>
    pairedByTime(own, stepsByThread.get(id) ?? []),
  );
}

/**
 * @param {Placed[]} stored A session's rows.
 * @param {SessionThread[]} threads What its events say, if they are there.
 * @returns {{rows: Placed[], steps: Placed[], replaced: Placed[]}} The rows to use, the steps that they are of,
 *   and the sums that they stand in for.
 */
function shareOfStore(stored, threads) {
  // What is older than the session was copied into it by a fork.
  const own = distinctInOrder(
    threads.flatMap(({ events, session, subagentId }) =>
      events.flatMap((call) =>
        call.kind === "call" && !(call.time < session.startedAt) ? { call, subagentId } : [],
      ),
    ),
  );
  const sums = own.filter(({ call }) => call.sums !== undefined && !call.aside);
  const steps = own.filter(({ call }) => Number.isNaN(call.usage.prompt) && !call.aside);
  const lastShutdown = sums.at(-1)?.call.time ?? Number.NaN;
  const isLater = (/** @type {Placed} */ { call }) => call.time > lastShutdown;
  const unsummed = steps.some(isLater) ? stored.filter(isLater) : [];
  // A session can be older than the table, which then lacks its first calls.
  return promptOf(stored) - promptOf(unsummed) >= promptOf(sums)
    ? { rows: stored, steps, replaced: sums }
    : { rows: unsummed, steps: steps.filter(isLater), replaced: [] };
}

/**
 * @param {Placed[]} rows
 * @param {Thread[]} threads The session's own, and its forks', which copy its records.
 * @returns {Placed[]} The rows of calls whose counts the events lack.
 */
function unrecorded(rows, threads) {
  const calls = threads.flatMap(({ events }) => events.filter((event) => event.kind === "call"));
  const single = calls.filter(({ sums, aside }) => aside || sums === undefined);
  const recorded = Map.groupBy(new Map(single.map(({ key, usage }) => [key, usage])).values(), countsOf);
  return rows.filter(({ call }) => !recorded.get(countsOf(call.usage))?.pop());
}

/**
 * @param {Thread[]} threads
 * @returns {Thread[]}
 */
export function withStoredCalls(threads) {
  const logged = /** @type {SessionThread[]} */ (threads.filter(({ pieces }) => !pieces));
  const bySession = Map.groupBy(logged, ({ session }) => session.id);
  const forks = Map.groupBy(
    logged.flatMap((thread) => (thread.subagent ? [] : thread.ancestors.map((id) => ({ id, thread })))),
    ({ id }) => id,
  );
  /** @type {StoredCall[]} */
  const stored = threads.flatMap(({ pieces }) => pieces ?? []);

  /** @type {Map<string | undefined, LogEvent[]>} What stands for the event with a key, in forks' copies too. */
  const instead = new Map();
  /** @type {Thread[]} */
  const unplaced = [];
  for (const [id, own] of Map.groupBy(stored, ({ sessionId }) => sessionId)) {
    const ofSession = bySession.get(id) ?? [];
    const ofForks = (forks.get(id) ?? []).flatMap(({ thread }) => bySession.get(thread.id) ?? []);
    const lacking = unrecorded(distinctInOrder(own), [...ofSession, ...ofForks]);
    const { rows, steps, replaced } = shareOfStore(lacking, ofSession);
    const pairs = new Map(
      pairedByThread(
        rows.filter(({ call }) => !call.aside),
        steps,
      ),
    );
    for (const { call } of replaced) instead.set(call.key, []);
    for (const [{ usage, seconds }, step] of pairs) instead.set(step.key, [{ ...step, usage, seconds }]);
    // Without its step, a row tells of no turn or tool, so it counts in totals and per call only.
    const events = rows.filter(({ call }) => !pairs.has(call)).map(({ call }) => ({ ...call, aside: true }));
    if (events.length)
      unplaced.push({ agent: "copilot", id, ancestors: [], subagent: false, echo: true, events });
  }
  return [
    ...logged.map((thread) => ({
      ...thread,
      events: thread.events.flatMap((event) => instead.get(event.key) ?? event),
    })),
    ...unplaced,
  ];
}
