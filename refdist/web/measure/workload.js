// Picks the calls, turns, sessions and tool calls that a figure is taken over.

import { descriptionOf } from "../agents/lookup.js";
import { dateOfDay, dayOfDate } from "../core/days.js";
import { monthsWithin } from "../core/periods.js";
import { filtered, joined } from "./columns.js";
import { memoised } from "./memoised.js";

/** @import { Scope } from "../core/scope.js" */
/** @import { Call, Filter, Lack, Timeline, Tool, Turn } from "../core/records.js" */

/**
 * The reader's calls within one filter and one scope. A publication's are its population.
 * @typedef {object} Workload
 * @property {Call[]} calls Single calls.
 * @property {Call[]} spent Those and the sums: all that used tokens.
 * @property {Map<number, Call[]>} days What was spent on each day with use. Calls without a time are in none.
 * @property {Call[][]} months Likewise for each calendar month that both the logs and the filter cover whole.
 * @property {Scope} scope
 * @property {number} callCount Without the sums that do not say how many calls they hold.
 * @property {Call[]} turnStarts
 * @property {Turn[]} turns
 * @property {Timeline[]} sessions
 * @property {{timeline: Timeline, calls: Call[]}[]} steps Of each session with any, those of `calls` that are no asides.
 * @property {Call[][]} sessionless The rows of a table that name no session.
 * @property {Tool[]} tools
 * @property {Set<string>} agents Those that it has calls or sums of.
 * @property {Set<number>} people Those that its logs tell apart.
 * @property {Lack[]} lacks What none of its threads record.
 * @property {Set<string>} summing Those that it has sums of.
 * @property {(agents: string[]) => Workload} only The part that comes from these.
 * @property {(scope: Scope) => Workload} within The same filter's, in another scope.
 * @property {string} name What a sentence calls it.
 * @property {boolean} hasPrompts False where the logs hold none, and their number is not known.
 */

/** @typedef {Pick<Timeline, "calls" | "asides" | "sums" | "tools"> & {timeline: Timeline, turnStarts: Call[]}} Chosen */

/**
 * The same list where all pass, so that its columns are found again.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => unknown} test
 */
const passing = (items, test) => (items.every(test) ? items : items.filter(test));

/** @param {Call} call */
const hasCounts = ({ prompt }) => prompt >= 0;
/** @param {Call} call */
const hasPrevious = ({ previous }) => previous;
/** @param {Call} call */
const opensTurn = ({ opens }) => opens;
/** One test for each size, so that what passes it is kept. */
const ofSize = memoised(
  (/** @type {number[]} */ [from, to]) =>
    (/** @type {Call} */ { prompt }) =>
      prompt >= from && prompt <= to,
  String,
);

/**
 * What the filter leaves of each timeline. Every scope starts from this.
 * @param {Timeline[]} timelines
 * @param {Filter} filter
 * @returns {Chosen[]}
 */
function choose(timelines, { agent, model, from, to }) {
  const first = from ? dayOfDate(from) : -Infinity;
  const last = to ? dayOfDate(to) : Infinity;
  const anyDay = !from && !to;
  /** @param {Call | Tool} item */
  const isChosen = (item) =>
    (anyDay || (item.day >= first && item.day <= last)) && (!model || item.model === model);
  return timelines
    .filter((timeline) => !agent || timeline.agent === agent)
    .map((timeline) => {
      const calls = passing(timeline.calls, isChosen);
      return {
        timeline,
        calls,
        turnStarts: filtered(calls, opensTurn),
        asides: passing(timeline.asides, isChosen),
        sums: passing(timeline.sums, isChosen),
        tools: passing(timeline.tools, isChosen),
      };
    });
}

/**
 * The first and the last day with a call.
 * @param {Timeline[]} timelines
 */
export function loggedPeriod(timelines) {
  let [first, last] = [Infinity, -Infinity];
  for (const { calls, asides, sums } of timelines) {
    for (const { day } of calls.concat(asides, sums)) {
      if (day < first) first = day;
      if (day > last) last = day;
    }
  }
  return first <= last ? { from: dateOfDay(first), to: dateOfDay(last) } : undefined;
}

/**
 * @param {Map<number, Call[]>} days
 * @param {Timeline[]} timelines
 * @param {Filter} filter
 */
function wholeMonths(days, timelines, { from, to }) {
  const logged = loggedPeriod(timelines);
  return (logged ? monthsWithin(logged) : [])
    .filter((month) => !(from && month.from < from) && !(to && month.to > to))
    .map((month) => {
      const [first, last] = [dayOfDate(month.from), dayOfDate(month.to)];
      const own = Array.from({ length: last - first + 1 }, (_, later) => days.get(first + later) ?? []);
      // Much quicker than flat().
      return /** @type {Call[]} */ ([]).concat(...own);
    })
    .filter((calls) => calls.length > 0);
}

/**
 * @param {Timeline[]} timelines
 * @param {Filter} filter The reader's choice.
 * @param {Scope} scope The publication's.
 */
export const selectWorkload = (timelines, filter, scope) => gather(choose(timelines, filter), filter, scope);

/**
 * @param {Chosen[]} chosen
 * @param {Filter} filter
 * @param {Scope} scope
 * @returns {Workload}
 */
function gather(chosen, filter, scope) {
  const idle = scope.idleSeconds;
  const inPause = (/** @type {Call} */ { opens }) =>
    idle && opens && opens.pause >= idle[0] && opens.pause < idle[1];

  const size = scope.promptTokens && ofSize(scope.promptTokens);
  const sized = (/** @type {Call[]} */ calls) => (size ? filtered(calls, size) : calls);

  const name = Object.values(filter).some(Boolean) ? "The filtered logs" : "These logs";
  /** @type {{calls: Call[][], sums: Call[][], tools: Tool[][]}} */
  const lists = { calls: [], sums: [], tools: [] };
  /** @param {Timeline} timeline */
  const isSessionIn = ({ subagent }) => !subagent || Boolean(scope.subagentSessions);
  /** @param {Timeline} timeline */
  const isIncluded = (timeline) =>
    (!scope.agent || scope.agent === timeline.agent) &&
    ((isSessionIn(timeline) ? timeline : timeline.session)?.turns.length ?? 0) >= (scope.minTurns ?? 0);
  const included = () => chosen.map(({ timeline }) => timeline).filter(isIncluded);
  /** @param {Chosen} part */
  const startsOf = ({ turnStarts }) => sized(idle ? turnStarts.filter(inPause) : turnStarts);
  /** @param {Chosen} part */
  function callsOf(part) {
    const own = idle ? startsOf(part) : sized(part.calls);
    return scope.skipOpeningCall && isSessionIn(part.timeline) ? filtered(own, hasPrevious) : own;
  }
  // These are long and seldom needed, so they are built on first use.
  /** @type {() => Call[]} */
  const spent = memoised(() => {
    if (!lists.sums.length && !chosen.some(({ timeline }) => timeline.hasBareSteps && isIncluded(timeline)))
      return workload.calls;
    return joined([...lists.sums, ...lists.calls.map((calls) => filtered(calls, hasCounts))]);
  });
  const steps = memoised(() =>
    chosen
      .filter(
        ({ timeline }) =>
          isIncluded(timeline) && isSessionIn(timeline) && !timeline.lacks.includes("sessions"),
      )
      .map((part) => ({ timeline: part.timeline, calls: callsOf(part) }))
      .filter(({ calls }) => calls.length > 0),
  );
  const tools = memoised(() => joined(lists.tools));
  const days = memoised(() => {
    const byDay = Map.groupBy(spent(), ({ day }) => day);
    byDay.delete(Number.NaN);
    return byDay;
  });
  const months = memoised(() => wholeMonths(days(), included(), filter));
  /** @type {Workload} */
  const workload = {
    name,
    agents: new Set(),
    people: new Set(),
    lacks: [],
    summing: new Set(),
    only: memoised((agents) => {
      const own = chosen.filter(({ timeline }) => agents.includes(timeline.agent));
      return gather(own, filter, scope);
    }, String),
    within: (other) => gather(chosen, filter, other),
    scope,
    calls: [],
    get spent() {
      return spent();
    },
    get days() {
      return days();
    },
    get months() {
      return months();
    },
    callCount: 0,
    turnStarts: [],
    turns: [],
    sessions: [],
    get steps() {
      return steps();
    },
    sessionless: [],
    get tools() {
      return tools();
    },
    hasPrompts: false,
  };
  for (const part of chosen) {
    const { timeline, sums, asides } = part;
    if (!isIncluded(timeline)) continue;
    const isSession = isSessionIn(timeline);
    workload.hasPrompts ||= isSession && timeline.turns.length > 0;
    const isActive = sums.length > 0 || part.calls.length > 0;
    if (isActive)
      workload.lacks = workload.agents.size
        ? passing(workload.lacks, (lack) => timeline.lacks.includes(lack))
        : timeline.lacks;
    if (isActive || asides.length) workload.agents.add(timeline.agent);
    if (isActive && timeline.person !== undefined) workload.people.add(timeline.person);
    if (sums.length) workload.summing.add(timeline.agent);

    for (const call of isSession ? startsOf(part) : []) {
      if (call.opens) workload.turns.push(call.opens);
      if (!scope.skipOpeningCall || call.previous) workload.turnStarts.push(call);
    }
    const calls = callsOf(part);
    if (calls.length) lists.calls.push(calls);
    // A step without counts is among the calls that its session's sums add up.
    const isSummed = (timeline.session ?? timeline).sums.length > 0;
    workload.callCount += (isSummed ? calls.filter(hasCounts) : calls).length;
    // A pause comes before a turn. It selects no session and no tool call.
    if (idle) continue;
    const ownAsides = sized(asides);
    if (ownAsides.length) lists.calls.push(ownAsides);
    workload.callCount += ownAsides.length;
    // Nor does a size, which is that of a single call.
    if (size) continue;
    if (part.tools.length) lists.tools.push(part.tools);
    // A scope without opening calls cannot use sums, which include them.
    if (sums.length && !scope.skipOpeningCall) {
      lists.sums.push(sums);
      for (const { count } of sums) workload.callCount += count || 0;
    }
    if (timeline.lacks.includes("sessions")) workload.sessionless.push(calls);
    else if (isSession && isActive && descriptionOf(timeline.agent).logs?.gives.includes("sessions"))
      workload.sessions.push(timeline);
  }
  workload.calls = joined(lists.calls);
  return workload;
}
