// How much was used: in all, by day and by model.

import { descriptionOf } from "../agents/lookup.js";
import { censusOf } from "./census.js";
import { isMostlyPriced } from "./cost.js";
import { lackedBy } from "./needs.js";
import { withoutOutput } from "./sampling.js";
import { uncachedParts } from "./uncached.js";

/** @import { Reading, Totals } from "../core/reading.js" */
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

/** A total that misses more of the use than this is called a lower bound. Cautions tell of smaller gaps. */
const MOST_MISSING = 0.1;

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
 * @param {Use} use
 * @returns {Totals}
 */
function totalsOf(workload, { prompt, cached, output, cost }) {
  const { agents, spent, calls, callCount, turns, tools, sessions } = workload;
  const gives = (/** @type {Fact} */ fact) =>
    agents.size === 0 || [...agents].some((agent) => lackedBy(agent, [fact]).length === 0);
  const knows = (/** @type {"prompt" | "cached" | "output"} */ count) =>
    spent.length + calls.length === 0 || spent.some((call) => call[count] >= 0);
  return {
    ...(callCount >= 0 && { calls: callCount }),
    ...(knows("prompt") && { promptTokens: prompt }),
    ...(knows("cached") && { cachedTokens: cached }),
    ...(knows("output") && { outputTokens: output }),
    ...(gives("turns") && { turns: turns.length }),
    ...(gives("tools") && { toolCalls: tools.length }),
    ...(gives("sessions") && !workload.lacks.includes("sessions") && { sessions: sessions.length }),
    ...(isMostlyPriced(spent) && { costUsd: cost }),
  };
}

/**
 * @param {Workload} workload
 * @param {Use} use
 * @returns {Partial<Record<keyof Totals, unknown>>} Whether each is only a lower bound.
 */
function shortfalls(workload, { prompt, cacheUnknown, unpricedPrompt }) {
  const { agents, calls, spent, summing } = workload;
  const isMuch = (/** @type {number} */ tokens) => tokens > prompt * MOST_MISSING;
  const isMuchFrom = (/** @type {(agent: string) => unknown} */ test) => {
    const some = [...agents].filter(test);
    return some.length > 0 && isMuch(useOf(workload.only(some).spent).prompt);
  };
  const isOftenLacking = (/** @type {Fact} */ fact) => isMuchFrom((agent) => lackedBy(agent, [fact]).length);
  // Sums hold the tokens of steps that have no counts of their own.
  const lacksCounts = summing.size === 0 && calls.length - spent.length > calls.length * MOST_MISSING;
  return {
    promptTokens: lacksCounts,
    cachedTokens: lacksCounts || isMuch(cacheUnknown),
    outputTokens: lacksCounts || censusOf(spent).placeholders > 0,
    turns: isOftenLacking("turns"),
    toolCalls: isOftenLacking("tools"),
    sessions: isOftenLacking("sessions") || isMuch(useOf(workload.sessionless.flat()).prompt),
    costUsd:
      lacksCounts ||
      isMuch(unpricedPrompt) ||
      withoutOutput(workload) ||
      isMuchFrom((agent) => descriptionOf(agent).logs?.costCaution),
  };
}

/**
 * The totals, and what they are made of.
 * @param {Workload} workload
 * @param {Day[]} days
 * @param {ModelUse[]} models
 * @returns {Pick<Reading, "totals" | "lowerBounds" | "uncached" | "costByModel" | "mainAgent">}
 */
export function totalUse(workload, days, models) {
  const use = useOf(workload.spent);
  const totals = { ...totalsOf(workload, use), ...(days.length > 0 && { activeDays: days.length }) };
  const isShort = shortfalls(workload, use);
  const lowerBounds = /** @type {(keyof Totals)[]} */ (Object.keys(totals)).filter((total) => isShort[total]);
  const uncached = uncachedParts(workload.spent);
  // Only a model that the price list knows has a cost, so no name here is text from the logs.
  const costs = models.flatMap(({ model, priced, cost }) => (priced ? [[model, cost]] : []));
  return {
    totals,
    ...(workload.agents.size > 1 && { mainAgent: mainAgent(workload) }),
    ...(lowerBounds.length > 0 && { lowerBounds }),
    ...(uncached && { uncached }),
    ...("costUsd" in totals && { costByModel: Object.fromEntries(costs) }),
  };
}

/** @param {Workload} workload */
function mainAgent({ agents, only }) {
  const prompts = [...agents].map((agent) => ({ agent, ...useOf(only([agent]).spent) }));
  return prompts.sort((one, other) => other.prompt - one.prompt)[0].agent;
}

/**
 * @param {Workload} workload
 * @returns {Day[]} Earliest first. Calls without a time are in none.
 */
export function daysOf({ spent, calls, days: used }) {
  const days = new Map(used);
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
