// Works out each session's own cost from its `cost-state` rows. They hold running totals, which a resume
// carries on, and which a fork takes over from its parent.

import { amountOf, tokensOf } from "../../io/fields.js";
import { isObject } from "../../io/json.js";

/** @import { LogEvent, ReportedSum, Thread } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */
/** @typedef {Record<string, {usd: number, prompt: number}>} Spent By model. */
/** @typedef {{model: string, prompt: number, time: number}} Logged */

/**
 * @typedef {object} CostState
 * @property {number} counter When the totals began. A fork's is its parent's.
 * @property {number} after The time of the latest call or compaction. Copies keep their times.
 * @property {Spent} spent
 */

/** @typedef {Thread & {states?: CostState[], stated?: Map<number, Spent>}} StatingThread `stated` is by when the next run began. */

/** @param {Logged[]} calls */
const promptOf = (calls) => calls.reduce((sum, { prompt }) => sum + prompt, 0);

/** @param {LogEvent[]} events */
const timesOf = (events) =>
  events.flatMap(({ kind, time }) => ((kind === "call" || kind === "compaction") && time ? time : []));

/**
 * @param {Spent} total
 * @param {string} model
 * @param {number} usd
 * @param {number} prompt
 */
function add(total, model, usd, prompt) {
  total[model] = { usd: (total[model]?.usd ?? 0) + usd, prompt: (total[model]?.prompt ?? 0) + prompt };
}

/**
 * @param {Entry} entry
 * @param {number} after
 * @returns {CostState}
 */
export function costStateOf({ startTime, modelUsage, hasUnknownModelCost }, after) {
  /** @type {Spent} */
  const spent = {};
  for (const [model, usage] of Object.entries(isObject(modelUsage) ? modelUsage : {})) {
    const counts = [usage?.inputTokens, usage?.cacheReadInputTokens, usage?.cacheCreationInputTokens];
    const prompt = counts.map(tokensOf).reduce((sum, count) => sum + count);
    // For a model that it does not know, Claude Code guesses. Responses lack a suffix such as "[1m]".
    add(
      spent,
      model.replace(/\[\w+\]$/, ""),
      hasUnknownModelCost ? Number.NaN : amountOf(usage?.costUSD),
      prompt,
    );
  }
  return { counter: amountOf(startTime), after, spent };
}

/**
 * Gives each session what its totals grew by in each run, and each fork its parent.
 * @param {StatingThread[]} threads
 * @returns {Thread[]}
 */
export function withStatedCost(threads) {
  const stating = threads.flatMap((thread) => (thread.states ?? []).map((state) => ({ ...state, thread })));
  stating.sort((a, b) => a.after - b.after || a.thread.id.localeCompare(b.thread.id));

  /** @type {Map<string, Pick<StatingThread, "ancestors"> & {stated: Map<number, Spent>}>} */
  const found = new Map();
  for (const family of Map.groupBy(stating, ({ counter, thread }) => counter || thread.id).values()) {
    /** @type {Set<number>} */
    const earlier = new Set();
    for (const [id, states] of Map.groupBy(family, ({ thread }) => thread.id)) {
      const [first, last] = [states[0], states[states.length - 1]];
      const times = timesOf(last.thread.events);
      const forkedAfter = times.reduce((at, time) => (earlier.has(time) ? Math.max(at, time) : at), 0);
      const base = family.findLast(({ after, thread }) => thread.id !== id && after === forkedAfter);
      // A log that opens with a compaction lacks the history that its totals may hold.
      const isRoot = first === family[0] && last.thread.events[0]?.kind !== "compaction";
      for (const time of times) earlier.add(time);
      if (!isRoot && !(base && forkedAfter)) continue;

      const own = found.get(id) ?? { ancestors: isRoot || !base ? [] : [base.thread.id], stated: new Map() };
      const taken = { ...(!isRoot && base?.spent) };
      for (const { after, spent } of states) {
        const until = times.find((time) => time > after) ?? Infinity;
        const run = own.stated.get(until) ?? {};
        own.stated.set(until, run);
        for (const [model, now] of Object.entries(spent)) {
          if (Number.isNaN(now.usd + now.prompt)) continue;
          add(run, model, now.usd - (taken[model]?.usd ?? 0), now.prompt - (taken[model]?.prompt ?? 0));
          taken[model] = now;
        }
      }
      found.set(id, own);
    }
  }
  return threads.map((thread) => ({ ...thread, ...found.get(thread.id) }));
}

/**
 * A run's cost stands only if it covers the calls that were logged in it. Else it is joined to the next run's.
 * @param {Map<number, Spent>} stated
 * @param {string} model
 * @param {Logged[]} calls Of that model.
 */
function sumsFor(stated, model, calls) {
  /** @type {ReportedSum[]} */
  const sums = [];
  let [open, usd, prompt] = [calls, 0, 0];
  for (const [until, spent] of stated) {
    usd += spent[model]?.usd ?? 0;
    prompt += spent[model]?.prompt ?? 0;
    const later = open.filter(({ time }) => time >= until);
    if (later.length === open.length || usd <= 0 || prompt < promptOf(open) - promptOf(later)) continue;
    sums.push({ model, until, usd });
    [open, usd, prompt] = [later, 0, 0];
  }
  // What is left over went on calls that are not logged.
  if (sums.length && !open.length) sums[sums.length - 1].usd += usd;
  return sums;
}

/** @param {StatingThread[]} threads Originals first, with their calls keyed. */
export function reportCost(threads) {
  if (!threads.some(({ stated }) => stated)) return;
  const seen = new Set();
  /** @type {Map<string, Logged[]>} */
  const logged = new Map();
  for (const { id, ancestors, subagent, events } of threads) {
    const session = subagent ? ancestors[0] : id;
    const own = logged.get(session) ?? [];
    logged.set(session, own);
    for (const call of events) {
      if (call.kind !== "call" || !call.usage.prompt || seen.has(call.key)) continue;
      seen.add(call.key);
      for (const { model, prompt } of call.usage.passes ?? [call.usage])
        own.push({ model, prompt, time: call.time });
    }
  }
  for (const thread of threads) {
    const { id, stated } = thread;
    if (!stated) continue;
    const byModel = Map.groupBy(logged.get(id) ?? [], ({ model }) => model);
    thread.reported = [...byModel].flatMap(([model, calls]) => sumsFor(stated, model, calls));
  }
}
