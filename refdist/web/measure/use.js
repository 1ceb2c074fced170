// How much was used: in all, by day and by model.

import { isMostlyPriced } from "./cost.js";
import { lackedBy } from "./needs.js";

/** @import { Totals } from "../core/reading.js" */
/** @import { Call } from "../core/records.js" */
/** @import { Fact } from "./needs.js" */
/** @import { Workload } from "./workload.js" */

/**
 * `calls` is NaN where sums do not say, and `cost` covers the `priced` calls only.
 * `cacheUnknown` is the part of `prompt` whose cached count is not known.
 * @typedef {{calls: number, prompt: number, cached: number, cacheUnknown: number, output: number, cost: number, priced: number, unpricedPrompt: number}} Use
 * @typedef {Use & {day: number}} Day
 * @typedef {Use & {model: string}} ModelUse Shown, never stored: the name may be text from the logs.
 */

/**
 * @param {Call[]} calls
 * @returns {Use}
 */
function useOf(calls) {
  const use = {
    calls: 0,
    prompt: 0,
    cached: 0,
    cacheUnknown: 0,
    output: 0,
    cost: 0,
    priced: 0,
    unpricedPrompt: 0,
  };
  for (const call of calls) {
    const { count, cost } = call;
    use.calls += count;
    use.prompt += call.prompt;
    use.cached += call.cached || 0;
    use.cacheUnknown += Number.isNaN(call.cached) ? call.prompt : 0;
    use.output += call.output || 0;
    use.cost += cost?.total ?? 0;
    use.priced += cost ? 1 : 0;
    use.unpricedPrompt += cost ? 0 : call.prompt;
  }
  return use;
}

/**
 * What none of the logs record is absent, not zero.
 * @param {Workload} workload
 * @returns {Totals}
 */
export function totalsOf(workload) {
  const { agents, spent, calls, callCount, turns, tools, sessions } = workload;
  const gives = (/** @type {Fact} */ fact) =>
    agents.size === 0 || [...agents].some((agent) => lackedBy(agent, [fact]).length === 0);
  const { prompt, cached, output, cost } = useOf(spent);
  const knows = (/** @type {"prompt" | "cached" | "output"} */ count) =>
    spent.length + calls.length === 0 || spent.some((call) => call[count] >= 0);
  return {
    ...(callCount >= 0 && { calls: callCount }),
    ...(knows("prompt") && { promptTokens: prompt }),
    ...(knows("cached") && { cachedTokens: cached }),
    ...(knows("output") && { outputTokens: output }),
    ...(gives("turns") && { turns: turns.length }),
    ...(gives("tools") && { toolCalls: tools.length }),
    ...(gives("sessions") && { sessions: sessions.length }),
    ...(isMostlyPriced(spent) && { costUsd: cost }),
  };
}

/**
 * @param {Workload} workload
 * @returns {Day[]} Earliest first. Calls without a time are in none.
 */
export function daysOf({ spent, calls }) {
  const days = Map.groupBy(spent, ({ day }) => day);
  // Steps without token counts make a day too.
  for (const { day } of calls === spent ? [] : calls) if (!days.has(day)) days.set(day, []);
  days.delete(Number.NaN);
  return Array.from(days, ([day, own]) => ({ day, ...useOf(own) })).sort((a, b) => a.day - b.day);
}

/**
 * @param {Call[]} spent
 * @returns {ModelUse[]} The most used first.
 */
export const modelsOf = (spent) =>
  Array.from(
    Map.groupBy(spent, ({ model }) => model),
    ([model, own]) => ({ model, ...useOf(own) }),
  ).sort((a, b) => b.prompt - a.prompt || a.model.localeCompare(b.model));
