// Picks the calls, turns, sessions and tool calls that a figure is taken over.

import { dayOfDate } from "../core/days.js";

/** @import { Scope } from "../core/scope.js" */
/** @import { Call, Filter, Timeline, Tool, Turn } from "../core/records.js" */

/**
 * @typedef {object} Population
 * @property {Call[]} calls
 * @property {Call[]} turnStarts
 * @property {Turn[]} turns
 * @property {Timeline[]} sessions
 * @property {Tool[]} tools
 * @property {Set<string>} agents Those that it has calls of.
 * @property {(agents: string[]) => Population} only The part that comes from these.
 * @property {string} name What a sentence calls it.
 * @property {boolean} hasPrompts False where the logs hold none, and their number is not known.
 */

/**
 * @param {Filter} filter
 * @returns {(item: {day: number}) => boolean}
 */
function dateTest({ from, to }) {
  if (!from && !to) return () => true;
  const first = from ? dayOfDate(from) : -Infinity;
  const last = to ? dayOfDate(to) : Infinity;
  return ({ day }) => day >= first && day <= last;
}

/**
 * @param {Timeline[]} timelines
 * @param {Filter} filter The reader's choice.
 * @param {Scope} scope The publication's.
 * @returns {Population}
 */
export function populationOf(timelines, filter, scope) {
  const inDates = dateTest(filter);
  const idle = scope.idleSeconds;
  const inPause = (/** @type {Turn | undefined} */ turn) =>
    !idle || (turn !== undefined && turn.pause >= idle[0] && turn.pause < idle[1]);

  const name = filter.agent || filter.from || filter.to ? "The filtered logs" : "These logs";
  /** @type {Population} */
  const population = {
    name,
    agents: new Set(),
    only: (agents) =>
      populationOf(
        timelines.filter(({ agent }) => agents.includes(agent)),
        filter,
        scope,
      ),
    calls: [],
    turnStarts: [],
    turns: [],
    sessions: [],
    tools: [],
    hasPrompts: false,
  };
  for (const timeline of timelines) {
    if ([filter.agent, scope.agent].some((agent) => agent && agent !== timeline.agent)) continue;
    const isSession = !timeline.subagent || Boolean(scope.subagentSessions);
    const session = isSession ? timeline : timeline.session;
    if ((session?.turns.length ?? 0) < (scope.minTurns ?? 0)) continue;
    population.hasPrompts ||= isSession && timeline.turns.length > 0;
    const isActive = timeline.calls.some(inDates);
    if (isActive) population.agents.add(timeline.agent);

    for (const call of timeline.calls) {
      if (!inDates(call) || !inPause(call.opens)) continue;
      if (isSession && call.opens) population.turns.push(call.opens);
      if (isSession && scope.skipOpeningCall && !call.previous) continue;
      population.calls.push(call);
      if (isSession && call.opens) population.turnStarts.push(call);
    }
    // A pause comes before a turn. It selects no session and no tool call.
    if (idle) continue;
    if (isSession && isActive) population.sessions.push(timeline);
    for (const tool of timeline.tools) if (inDates(tool)) population.tools.push(tool);
  }
  return population;
}
