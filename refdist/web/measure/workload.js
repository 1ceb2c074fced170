// Picks the calls, turns, sessions and tool calls that a figure is taken over.

import { descriptionOf } from "../agents/lookup.js";
import { dateOfDay, dayOfDate } from "../core/days.js";
import { monthsWithin } from "../core/periods.js";
import { memoised } from "./memoised.js";

/** @import { Scope } from "../core/scope.js" */
/** @import { Call, Filter, Timeline, Tool, Turn } from "../core/records.js" */

/**
 * The reader's calls within one filter and one scope. A publication's are its population.
 * @typedef {object} Workload
 * @property {Call[]} calls Single calls.
 * @property {Call[]} spent Those and the sums: all that used tokens.
 * @property {Map<number, Call[]>} days What was spent on each day with use. Calls without a time are in none.
 * @property {Call[][]} months Likewise for each calendar month that both the logs and the filter cover whole.
 * @property {Scope} scope
 * @property {number} callCount NaN if some sums do not say how many calls they hold.
 * @property {Call[]} turnStarts
 * @property {Turn[]} turns
 * @property {Timeline[]} sessions
 * @property {Tool[]} tools
 * @property {Set<string>} agents Those that it has calls or sums of.
 * @property {Set<number>} people Those that its logs tell apart.
 * @property {Set<string>} summing Those that it has sums of.
 * @property {(agents: string[]) => Workload} only The part that comes from these.
 * @property {string} name What a sentence calls it.
 * @property {boolean} hasPrompts False where the logs hold none, and their number is not known.
 */

/**
 * @param {Filter} filter
 * @returns {(item: {day: number, model: string}) => boolean}
 */
function testOf({ model, from, to }) {
  const first = from ? dayOfDate(from) : -Infinity;
  const last = to ? dayOfDate(to) : Infinity;
  const anyDay = !from && !to;
  if (anyDay && !model) return () => true;
  return (item) => (anyDay || (item.day >= first && item.day <= last)) && (!model || item.model === model);
}

/**
 * @param {string | undefined} agent
 * @param {Timeline[]} timelines
 */
const ofAgent = (agent, timelines) => (agent ? timelines.filter((each) => each.agent === agent) : timelines);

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
 * @returns {Workload}
 */
export function selectWorkload(timelines, filter, scope) {
  const isChosen = testOf(filter);
  const idle = scope.idleSeconds;
  const inPause = (/** @type {Turn} */ { pause }) => !idle || (pause >= idle[0] && pause < idle[1]);

  const name = Object.values(filter).some(Boolean) ? "The filtered logs" : "These logs";
  /** @type {Call[]} */
  const allSums = [];
  /** @type {Timeline[]} */
  const included = [];
  // These are long and seldom needed, so they are built on first use.
  /** @type {() => Call[]} */
  const spent = memoised(() => {
    const { calls } = workload;
    const counted = included.some(({ hasBareSteps }) => hasBareSteps)
      ? calls.filter((call) => call.prompt >= 0)
      : calls;
    return allSums.length ? allSums.concat(counted) : counted;
  });
  const tools = memoised(() => {
    const chosen = [];
    for (const timeline of idle ? [] : included)
      for (const tool of timeline.tools) if (isChosen(tool)) chosen.push(tool);
    return chosen;
  });
  const days = memoised(() => {
    const byDay = Map.groupBy(spent(), ({ day }) => day);
    byDay.delete(Number.NaN);
    return byDay;
  });
  const months = memoised(() => wholeMonths(days(), included, filter));
  /** @type {Workload} */
  const workload = {
    name,
    agents: new Set(),
    people: new Set(),
    summing: new Set(),
    only: memoised((agents) => {
      const own = timelines.filter(({ agent }) => agents.includes(agent));
      return selectWorkload(own, filter, scope);
    }, String),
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
    get tools() {
      return tools();
    },
    hasPrompts: false,
  };
  for (const timeline of ofAgent(scope.agent, ofAgent(filter.agent, timelines))) {
    const isSession = !timeline.subagent || Boolean(scope.subagentSessions);
    const session = isSession ? timeline : timeline.session;
    if ((session?.turns.length ?? 0) < (scope.minTurns ?? 0)) continue;
    included.push(timeline);
    workload.hasPrompts ||= isSession && timeline.turns.length > 0;
    const sums = timeline.sums.filter(isChosen);
    const isActive = sums.length > 0 || timeline.calls.some(isChosen);
    const asides = timeline.asides.filter(isChosen);
    if (isActive || asides.length) workload.agents.add(timeline.agent);
    if (isActive && timeline.person !== undefined) workload.people.add(timeline.person);
    if (sums.length) workload.summing.add(timeline.agent);

    const isSummed = (timeline.session ?? timeline).sums.length > 0;
    for (const call of idle ? timeline.turns.filter(inPause).map(({ calls }) => calls[0]) : timeline.calls) {
      if (!isChosen(call)) continue;
      if (isSession && call.opens) workload.turns.push(call.opens);
      if (isSession && scope.skipOpeningCall && !call.previous) continue;
      workload.calls.push(call);
      if (isSession && call.opens) workload.turnStarts.push(call);
      // A step without counts is among the calls that its session's sums add up.
      if (!isSummed || call.prompt >= 0) workload.callCount += 1;
    }
    // A pause comes before a turn. It selects no session and no tool call.
    if (idle) continue;
    for (const call of asides) workload.calls.push(call);
    workload.callCount += asides.length;
    // A scope without opening calls cannot use sums, which include them.
    for (const sum of scope.skipOpeningCall ? [] : sums) {
      allSums.push(sum);
      workload.callCount += sum.count;
    }
    if (isSession && isActive && descriptionOf(timeline.agent).logs?.gives.includes("sessions"))
      workload.sessions.push(timeline);
  }
  return workload;
}
