// Cost at list prices. A call of an unknown model is left out, never taken for free.

import { counted, formatNumber } from "../core/format.js";
import { AMOUNT, nounFor, perSession, perTurn, ratioOf, SHARE, sampleOf, withoutOutput } from "./sampling.js";

/** @import { Call } from "../core/records.js" */
/** @import { Population } from "./population.js" */
/** @import { Measure } from "./sampling.js" */

/** A turn, session or day with more of its prompt tokens unpriced than this is left out. */
const MOST_UNPRICED = 0.1;

/** @param {Call[]} calls */
const unpricedOf = (calls) => calls.reduce((count, { cost }) => count + (cost ? 0 : 1), 0);

/** @param {Call[]} spent */
export const isMostlyPriced = (spent) => spent.length > 0 && unpricedOf(spent) <= spent.length / 2;

/**
 * @param {Call} call
 * @param {Population} population
 */
const totalOf = ({ cost }, { scope }) => (scope.shortCacheWrites ? cost?.short : cost?.total) ?? Number.NaN;

/**
 * @param {Call[]} calls
 * @param {Population} population
 */
function costOfAll(calls, population) {
  let [total, prompt, unpriced] = [0, 0, 0];
  for (const call of calls) {
    prompt += call.usage.prompt || 0;
    if (call.cost) total += totalOf(call, population);
    else unpriced += call.usage.prompt || 0;
  }
  return prompt > 0 && unpriced <= prompt * MOST_UNPRICED ? total : Number.NaN;
}

/** @param {Population} population */
const withoutPrices = ({ spent }) =>
  spent.length && !isMostlyPriced(spent)
    ? "Most of these calls are of models that the price list does not know, or lack the counts that a price needs."
    : undefined;

const lacking = (/** @type {string} */ what) => `${what} with nine tenths of its prompt tokens priced`;

/** @type {Record<string, Measure>} */
export const COST_MEASURES = {
  prefixCostShare: {
    needs: ["cache"],
    sample: ratioOf(({ cost }) => cost?.reads ?? Number.NaN, totalOf),
    statistics: SHARE,
    lacking: "priced call",
    withheld: withoutPrices,
  },
  outputCostShare: {
    needs: ["cache"],
    sample: ratioOf(({ cost }) => cost?.output ?? Number.NaN, totalOf),
    statistics: SHARE,
    lacking: "priced call",
    withheld: (population) => withoutPrices(population) ?? withoutOutput(population),
  },
  costPerTurn: {
    ...perTurn(["cache"], ({ calls }, population) => costOfAll(calls, population), lacking("turn")),
    withheld: withoutPrices,
  },
  costPerSession: {
    ...perSession(
      ["cache"],
      ({ calls, sums }, population) => costOfAll(calls.concat(sums), population),
      lacking("session"),
    ),
    withheld: withoutPrices,
  },
  costPerDay: {
    needs: ["cache"],
    sample: (population) => {
      const days = Map.groupBy(population.spent, ({ day }) => day);
      days.delete(Number.NaN);
      return sampleOf("day", [...days.values()], (calls) => costOfAll(calls, population));
    },
    statistics: AMOUNT,
    lacking: lacking("day"),
    withheld: (population) =>
      population.people.size > 1
        ? "These logs pool several people, and cost per day is one person's. Export your own usage alone."
        : withoutPrices(population),
  },
};

/**
 * @param {Population} population
 * @returns {string[]}
 */
export function costCautions(population) {
  const { spent, turns, sessions } = population;
  if (!isMostlyPriced(spent)) return [];
  const unpriced = unpricedOf(spent);
  const leftOut = () =>
    Object.entries({
      costPerTurn: turns,
      costPerSession: sessions,
      costPerDay: [...new Set(spent.map(({ day }) => day))].filter(Number.isFinite),
    })
      .map(([id, all]) => {
        const { of, amounts } = COST_MEASURES[id].sample(population, "median");
        return counted(all.length - amounts.length, of);
      })
      .join(", ");
  return [
    unpriced > 0 &&
      `${formatNumber(unpriced)} of ${counted(spent.length, nounFor(spent))} could not be priced. Cost leaves those out, and whatever is over a tenth unpriced: ${leftOut()}.`,
    withoutOutput(population) && "Most output counts are placeholders, so cost is a lower bound.",
  ].filter((caution) => typeof caution === "string");
}
