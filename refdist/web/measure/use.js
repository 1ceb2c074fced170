// How much was used: in all, by day and by model.

import { descriptionOf } from "../agents/lookup.js";
import { dollarsOf } from "./bills.js";
import { censusOf } from "./census.js";
import { isMostlyPriced } from "./cost.js";
import { lackedBy } from "./needs.js";
import { withoutOutput } from "./sampling.js";
import { uncachedParts } from "./uncached.js";

/** @import { CostGap, Reading, Totals } from "../core/reading.js" */
/** @import { Call } from "../core/records.js" */
/** @import { Fact } from "./needs.js" */
/** @import { Workload } from "./workload.js" */

/**
 * `calls` lacks the `uncounted` sums, which do not say how many they hold.
 * `cacheUnknown` is the part of `prompt` whose cached count is not known.
 * @typedef {{calls: number, uncounted: number, prompt: number, cached: number, cacheUnknown: number, output: number} & ReturnType<typeof dollarsOf>} Use
 * @typedef {Use & {day: number}} Day
 * @typedef {Use & {model: string}} ModelUse Shown, never stored: the name may be text from the logs.
 */

/** A total that misses more of the use than this is called a lower bound. Cautions tell of smaller gaps. */
const MOST_MISSING = 0.1;
const REPORTED = "unlisted models as reported";

/**
 * @param {Call[]} calls
 * @returns {Use}
 */
function useOf(calls) {
  const use = { calls: 0, uncounted: 0, prompt: 0, cached: 0, cacheUnknown: 0, output: 0 };
  for (const call of calls) {
    use.calls += call.count || 0;
    use.uncounted += Number.isNaN(call.count) ? 1 : 0;
    use.prompt += call.prompt;
    use.cached += call.cached || 0;
    use.cacheUnknown += Number.isNaN(call.cached) ? call.prompt : 0;
    use.output += call.output || 0;
  }
  return { ...use, ...dollarsOf(calls) };
}

/**
 * What none of the logs record is absent, not zero.
 * @param {Workload} workload
 * @param {Use} use
 * @returns {Totals}
 */
function totalsOf(workload, { prompt, cached, output, cost, reported, uncounted }) {
  const { agents, spent, calls, callCount, turns, tools, sessions } = workload;
  const gives = (/** @type {Fact} */ fact) =>
    agents.size === 0 || [...agents].some((agent) => lackedBy(agent, [fact]).length === 0);
  const knows = (/** @type {"prompt" | "cached" | "output"} */ count) =>
    spent.length + calls.length === 0 || spent.some((call) => call[count] >= 0);
  return {
    ...((callCount > 0 || !uncounted) && { calls: callCount }),
    ...(knows("prompt") && { promptTokens: prompt }),
    ...(knows("cached") && { cachedTokens: cached }),
    ...(knows("output") && { outputTokens: output }),
    ...(gives("turns") && { turns: turns.length }),
    ...(gives("tools") && { toolCalls: tools.length }),
    ...(gives("sessions") && !workload.lacks.includes("sessions") && { sessions: sessions.length }),
    ...(isMostlyPriced(spent) && { costUsd: cost, ...(reported > 0 && { reportedUsd: reported }) }),
  };
}

/**
 * @param {Workload} workload
 * @param {Use} use
 * @returns {Partial<Record<keyof Totals, unknown>> & {costUsd: CostGap | "" | false | undefined}} Whether each is only a lower bound. For cost, why.
 */
function shortfalls(workload, { prompt, cacheUnknown, unpricedPrompt, uncounted, cost, reported }) {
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
    calls: uncounted > 0,
    promptTokens: lacksCounts,
    cachedTokens: lacksCounts || isMuch(cacheUnknown),
    outputTokens: lacksCounts || censusOf(spent).placeholders > 0,
    turns: isOftenLacking("turns"),
    toolCalls: isOftenLacking("tools"),
    sessions: isOftenLacking("sessions") || isMuch(useOf(workload.sessionless.flat()).prompt),
    costUsd:
      (lacksCounts && "counts") ||
      (isMuch(unpricedPrompt) && whyUnpriced(spent)) ||
      (reported < cost && withoutOutput(workload) && "output") ||
      (reported < cost && isMuchFrom((agent) => descriptionOf(agent).logs?.costCaution) && "writes"),
  };
}

/**
 * The commonest reason.
 * @param {Call[]} spent
 * @returns {CostGap}
 */
function whyUnpriced(spent) {
  if (spent.some(({ cost }) => cost) && !spent.some(({ cacheLogged }) => cacheLogged)) return "counts";
  const reasons = Map.groupBy(
    spent.filter(({ cost, bill }) => !cost && !bill),
    ({ cached, output, loggedModel }) =>
      Number.isNaN(cached + output) ? "counts" : loggedModel ? "model" : "unnamed",
  );
  const [commonest] = [...reasons].sort(([, one], [, other]) => other.length - one.length);
  return commonest?.[0] ?? (spent.length ? "split" : "counts");
}

/**
 * The totals, and what they are made of.
 * @param {Workload} workload
 * @param {Day[]} days
 * @param {ModelUse[]} models
 * @returns {Pick<Reading, "totals" | "lowerBounds" | "uncached" | "costByModel" | "costGap" | "mainAgent">}
 */
export function totalUse(workload, days, models) {
  const use = useOf(workload.spent);
  const totals = { ...totalsOf(workload, use), ...(days.length > 0 && { activeDays: days.length }) };
  const isShort = shortfalls(workload, use);
  const lowerBounds = /** @type {(keyof Totals)[]} */ (Object.keys(totals)).filter((total) => isShort[total]);
  const uncached = uncachedParts(workload.spent);
  const isPartial = use.priced < workload.spent.length || !("costUsd" in totals);
  const costGap = isShort.costUsd || (isPartial && workload.agents.size > 0 && whyUnpriced(workload.spent));
  /** @type {Record<string, number>} */
  const costByModel = {};
  for (const { model, priced, cost, reported } of models) {
    // Only a list price shows that the name is not text from the logs.
    const name = cost > reported || !reported ? model : REPORTED;
    if (priced) costByModel[name] = (costByModel[name] ?? 0) + cost;
  }
  return {
    totals,
    ...(workload.agents.size > 1 && { mainAgent: mainAgent(workload) }),
    ...(lowerBounds.length > 0 && { lowerBounds }),
    ...(uncached && { uncached }),
    ...("costUsd" in totals && { costByModel }),
    ...(costGap && { costGap }),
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
