// What a reader must know about the figures from their logs.

import { descriptionOf } from "../agents/lookup.js";
import { counted, formatNumber } from "../core/format.js";
import { censusOf } from "./census.js";
import { costCautions, isMostlyPriced } from "./cost.js";
import { lackedBy, leftOutOf } from "./needs.js";
import { nounFor } from "./sampling.js";

/** @import { Call } from "../core/records.js" */
/** @import { Workload } from "./workload.js" */

/** A log that starts in the middle of a turn has a few calls before its first prompt. More may be missed prompts. */
const MOST_IN_NO_TURN = 0.1;

/**
 * @param {number} count
 * @param {Call[]} calls
 */
const outOf = (count, calls) => `${formatNumber(count)} of ${counted(calls.length, nounFor(calls))}`;

/** @param {Workload} workload */
function onCounts({ spent, calls }) {
  const { placeholders } = censusOf(spent);
  const cacheless = spent.filter((call) => !call.cacheLogged);
  const uncached = cacheless.filter((call) => call.cached === 0).length;
  const unknown = cacheless.length - uncached;
  const hasCache = cacheless.length < spent.length;
  const steps = calls.filter((call) => Number.isNaN(call.prompt)).length;
  return [
    placeholders &&
      `In ${outOf(placeholders, spent)} the output count is a placeholder: the final one was never logged. Figures on output tokens leave those out, and are unmeasured where they are the majority. The output total is as logged, so it is a lower bound.`,
    hasCache &&
      uncached &&
      `No cache counts were logged for ${outOf(uncached, spent)}. Their prompts count as uncached.`,
    hasCache &&
      unknown &&
      `The cached part of ${outOf(unknown, spent)} is not known. Cache figures and cost leave those out.`,
    steps &&
      steps < calls.length &&
      `No token counts were logged for ${outOf(steps, calls)}. Token figures per call, and cost per turn, leave those out.`,
  ];
}

/** @param {Workload} workload */
function onTurns({ sessions, hasPrompts }) {
  const own = sessions.filter(({ agent }) => lackedBy(agent, ["turns"]).length === 0);
  const calls = own.reduce((count, session) => count + session.calls.length, 0);
  const outside = own.flatMap(({ turns }) => turns).reduce((count, turn) => count - turn.calls.length, calls);
  return (
    hasPrompts &&
    outside > calls * MOST_IN_NO_TURN &&
    `No prompt was found before ${formatNumber(outside)} of the sessions' ${counted(calls, "call")}. Figures per turn leave those out.`
  );
}

/** @param {Workload} workload */
function onTimes({ spent }) {
  const undated = spent.filter(({ day }) => Number.isNaN(day));
  return (
    undated.length &&
    `No usable time was logged for ${counted(undated.length, nounFor(undated))}. Durations, date ranges and figures by day leave those out.`
  );
}

/**
 * @param {Workload} workload
 * @param {Workload} ofAnyDate The same without the filter on dates, which would hide undated calls.
 * @returns {string[]}
 */
export const cautionsOf = (workload, ofAnyDate) =>
  [
    ...onCounts(workload),
    onTurns(workload),
    onTimes(ofAnyDate),
    workload.people.size > 1 &&
      `These logs pool ${formatNumber(workload.people.size)} people, so the figures are the team's.`,
    ...costCautions(workload),
    ...Array.from(
      workload.agents,
      (agent) => isMostlyPriced(workload.spent) && descriptionOf(agent).logs?.costCaution,
    ),
    ...leftOutOf(workload),
  ].filter((caution) => typeof caution === "string");
