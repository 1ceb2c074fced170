// What a reader must know about the figures from their logs.

import { descriptionOf } from "../agents/lookup.js";
import { notice } from "../core/notice.js";
import { censusOf } from "./census.js";
import { costCautions, isMostlyListed } from "./cost.js";
import { isFormat, lackedBy, leftOutOf } from "./needs.js";
import { nounFor } from "./sampling.js";

/** @import { Code } from "../core/notice.js" */
/** @import { Call } from "../core/records.js" */
/** @import { Workload } from "./workload.js" */

/** A log that starts in the middle of a turn has a few calls before its first prompt. More may be missed prompts. */
const MOST_IN_NO_TURN = 0.1;

/**
 * @param {Code} code
 * @param {number} count
 * @param {Call[]} calls All of which those are some.
 */
const ifAny = (code, count, calls) =>
  count > 0 && notice(code, { count, total: calls.length, noun: nounFor(calls) });

/** @param {Workload} workload */
function onCounts({ spent, calls }) {
  const { placeholders } = censusOf(spent);
  const cacheless = spent.filter((call) => !call.cacheLogged);
  const uncached = cacheless.filter((call) => call.cached === 0).length;
  const unknown = cacheless.length - uncached;
  const hasCache = cacheless.length < spent.length;
  const steps = calls.filter((call) => Number.isNaN(call.prompt)).length;
  // A sum of no tokens stands for the steps that a log's own sums leave out.
  const unsummed = spent.reduce((sum, { prompt, count }) => (prompt === 0 ? sum + count : sum), 0);
  return [
    ifAny("placeholderOutput", placeholders, spent),
    hasCache && ifAny("noCacheCounts", uncached, spent),
    hasCache && ifAny("unknownCachedPart", unknown, spent),
    ifAny("noTokenCounts", steps < calls.length ? steps : unsummed, calls),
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
    notice("callsInNoTurn", { count: outside, total: calls })
  );
}

/** @param {Workload} workload */
function onTables(workload) {
  const table = [...workload.agents].find(isFormat);
  if (!table) return [];
  const { lacks, spent } = workload.agents.size > 1 ? workload.only([table]) : workload;
  const column = descriptionOf(table).logs?.columns?.writes;
  return [
    workload.agents.size > 1 && notice("tableBesideLogs"),
    lacks.includes("writes") && isMostlyListed(spent) && notice("noCacheWrites", { column }),
  ];
}

/** @param {Workload} workload */
function onTimes({ spent }) {
  const undated = spent.filter(({ day }) => Number.isNaN(day));
  return ifAny("undatedCalls", undated.length, undated);
}

/**
 * @param {Workload} workload
 * @param {Workload} ofAnyDate The same without the filter on dates, which would hide undated calls.
 */
export const cautionsOf = (workload, ofAnyDate) =>
  [
    ...onCounts(workload),
    onTurns(workload),
    ...onTables(workload),
    onTimes(ofAnyDate),
    workload.people.size > 1 && notice("severalPeople", { count: workload.people.size }),
    ...costCautions(workload),
    ...Array.from(
      workload.agents,
      (agent) => isMostlyListed(workload.spent) && descriptionOf(agent).logs?.costCaution,
    ),
    ...leftOutOf(workload),
  ].flatMap((caution) => caution || []);
