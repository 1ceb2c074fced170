// Cost at list prices. A call of an unknown model is left out, never taken for free.

import { counted, formatNumber } from "../core/format.js";
import { censusOf } from "./census.js";
import { partGiving } from "./needs.js";
import {
  AMOUNT,
  nounFor,
  perSession,
  perTurn,
  ratioOf,
  SHARE,
  sampleOf,
  withoutCache,
  withoutOutput,
  withoutTokens,
} from "./sampling.js";

/** @import { Call, Timeline } from "../core/records.js" */
/** @import { Population } from "./population.js" */
/** @import { Measure } from "./sampling.js" */

/** A turn, session or day with more of its prompt tokens unpriced than this is left out. */
const MOST_UNPRICED = 0.1;

/**
 * Without any cache counts, every read would be priced as input, at several times its cost.
 * @param {Call[]} spent
 */
export const isMostlyPriced = (spent) =>
  spent.some((call) => call.cacheLogged) && censusOf(spent).unpriced <= spent.length / 2;

/**
 * @param {Call} call
 * @param {Population} population
 */
const totalOf = ({ cost }, { scope }) => (scope.shortCacheWrites ? cost?.short : cost?.total) ?? Number.NaN;

/**
 * NaN where too much is unpriced, or where a step has no counts and so no one can tell how much is.
 * @param {Call[]} calls
 * @param {Population} population
 */
function costOfAll(calls, population) {
  let [total, prompt, unpriced] = [0, 0, 0];
  for (const call of calls) {
    prompt += call.prompt;
    if (call.cost) total += totalOf(call, population);
    else unpriced += call.prompt;
  }
  return prompt > 0 && unpriced <= prompt * MOST_UNPRICED ? total : Number.NaN;
}

/** @param {Population} population */
const withoutPrices = (population) =>
  population.spent.length && !isMostlyPriced(population.spent)
    ? (withoutCache(population) ??
      "Most of these calls are of models that the price list does not know, or lack the counts that a price needs.")
    : undefined;

/**
 * A step without counts is among the calls that its thread's sums add up.
 * @param {Timeline} session
 */
const spentIn = ({ calls, sums }) =>
  sums.length ? calls.filter((call) => call.prompt >= 0).concat(sums) : calls;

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
    withheld: (population) => withoutTokens(population) ?? withoutPrices(population),
  },
  costPerSession: {
    ...perSession(
      ["cache"],
      (session, population) => costOfAll(spentIn(session), population),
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
 * @returns {string} Such as "1 turn, 2 days".
 */
function leftOutIn(population) {
  const days = new Set(population.spent.map(({ day }) => day).filter(Number.isFinite));
  const counts = {
    costPerTurn: population.turns.length,
    costPerSession: population.sessions.length,
    costPerDay: days.size,
  };
  return Object.entries(counts)
    .flatMap(([id, count]) => {
      const { of, amounts } = COST_MEASURES[id].sample(population, "median");
      return count > amounts.length ? counted(count - amounts.length, of) : [];
    })
    .join(", ");
}

/**
 * @param {Population} whole
 * @returns {string[]}
 */
export function costCautions(whole) {
  const population = partGiving(whole, ["cache"]);
  if (typeof population === "string" || !isMostlyPriced(population.spent)) return [];
  const { unpriced } = censusOf(population.spent);
  const leftOut = unpriced > 0 && leftOutIn(population);
  return [
    unpriced > 0 &&
      `${formatNumber(unpriced)} of ${counted(population.spent.length, nounFor(population.spent))} could not be priced. Cost leaves those out.${leftOut ? ` Also left out, as over a tenth unpriced: ${leftOut}.` : ""}`,
    withoutOutput(population) && "Most output counts are placeholders, so cost is a lower bound.",
  ].filter((caution) => typeof caution === "string");
}
