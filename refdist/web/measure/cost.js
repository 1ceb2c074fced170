// Cost at list prices. A call of an unknown model is left out, never taken for free.

import { notice } from "../core/notice.js";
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
  withoutMonths,
  withoutOnePerson,
  withoutOutput,
  withoutPrompts,
  withoutTokens,
} from "./sampling.js";
import { resentAtTurnStart } from "./succession.js";

/** @import { Call, Timeline } from "../core/records.js" */
/** @import { Workload } from "./workload.js" */
/** @import { Measure } from "./sampling.js" */

/** A turn, session or day with more of its prompt tokens unpriced than this is left out. */
const MOST_UNPRICED = 0.1;

/**
 * Without any cache counts, every read would be priced as input, at several times its cost.
 * @param {Call[]} spent
 */
export const isMostlyPriced = (spent) =>
  spent.some((call) => call.cacheLogged) && censusOf(spent).unpriced <= spent.length / 2;

/** @param {Call} call */
const listCost = ({ cost }) => cost?.total ?? Number.NaN;
/** @param {Call} call */
const shortCost = ({ cost }) => cost?.short ?? Number.NaN;

/**
 * @param {(call: Call) => number} part
 * @returns {Measure["sample"]}
 */
const shareOfCost = (part) => (workload, statistic) =>
  ratioOf(part, workload.scope.shortCacheWrites ? shortCost : listCost)(workload, statistic);

/**
 * NaN where too much is unpriced, or where a step has no counts and so no one can tell how much is.
 * @param {Call[]} calls
 * @param {Workload} workload
 */
function costOfAll(calls, workload) {
  let [total, prompt, unpriced] = [0, 0, 0];
  for (const call of calls) {
    prompt += call.prompt;
    if (call.cost) total += workload.scope.shortCacheWrites ? call.cost.short : call.cost.total;
    else unpriced += call.prompt;
  }
  return prompt > 0 && unpriced <= prompt * MOST_UNPRICED ? total : Number.NaN;
}

/** @param {Workload} workload */
const withoutPrices = (workload) =>
  workload.spent.length && !isMostlyPriced(workload.spent)
    ? (withoutCache(workload) ??
      "Most of these calls are of models that the price list does not know, or lack the counts that a price needs.")
    : undefined;

/**
 * A step without counts is among the calls that its thread's sums add up.
 * @param {Timeline} session
 */
const spentIn = ({ calls, sums }) =>
  sums.length ? calls.filter((call) => call.prompt >= 0).concat(sums) : calls;

/**
 * What the tokens re-sent at a turn's start cost more than cache reads. They are taken from the writes first.
 * @param {Call} call
 */
function resentPremium(call) {
  if (!call.cost) return Number.NaN;
  const { writtenTokens, writePremium, inputPremium } = call.cost;
  const resent = resentAtTurnStart(call);
  const written = Math.min(resent, writtenTokens);
  return written * writePremium + (resent - written) * inputPremium;
}

const lacking = (/** @type {string} */ what) => `${what} with nine tenths of its prompt tokens priced`;

/** @type {Record<string, Measure>} */
export const COST_MEASURES = {
  prefixCostShare: {
    uses: ["models"],
    needs: ["cache"],
    sample: shareOfCost(({ cost }) => cost?.reads ?? Number.NaN),
    statistics: SHARE,
    lacking: "priced call",
    withheld: withoutPrices,
  },
  outputCostShare: {
    uses: ["models"],
    needs: ["cache"],
    sample: shareOfCost(({ cost }) => cost?.output ?? Number.NaN),
    statistics: SHARE,
    lacking: "priced call",
    withheld: (workload) => withoutPrices(workload) ?? withoutOutput(workload),
  },
  resentCostShare: {
    needs: ["calls", "turns", "cache"],
    sample: ({ calls }) => sampleOf("call", calls, resentPremium, shortCost),
    statistics: ["pooled"],
    lacking: "priced call",
    withheld: (workload) => withoutTokens(workload) ?? withoutPrices(workload) ?? withoutPrompts(workload),
  },
  costPerTurn: {
    ...perTurn(["cache"], ({ calls }, workload) => costOfAll(calls, workload), lacking("turn")),
    withheld: (workload) => withoutTokens(workload) ?? withoutPrices(workload),
  },
  costPerSession: {
    uses: ["models"],
    ...perSession(
      ["cache"],
      (session, workload) => costOfAll(spentIn(session), workload),
      lacking("session"),
    ),
    withheld: withoutPrices,
  },
  costPerDay: {
    uses: ["models", "dates"],
    needs: ["cache"],
    sample: (workload) => sampleOf("day", [...workload.days.values()], (calls) => costOfAll(calls, workload)),
    statistics: AMOUNT,
    lacking: lacking("day"),
    withheld: (workload) => withoutOnePerson(workload) ?? withoutPrices(workload),
  },
  costPerMonth: {
    uses: ["models", "dates"],
    needs: ["cache"],
    sample: (workload) => sampleOf("month", workload.months, (calls) => costOfAll(calls, workload)),
    statistics: AMOUNT,
    lacking: lacking("whole month"),
    withheld: (workload) => withoutOnePerson(workload) ?? withoutPrices(workload) ?? withoutMonths(workload),
  },
};

/**
 * @param {Workload} workload
 * @returns {Record<string, number>} Such as {turn: 1, day: 2}.
 */
function leftOutIn(workload) {
  const counts = {
    costPerTurn: workload.turns.length,
    costPerSession: workload.sessions.length,
    costPerDay: workload.days.size,
    costPerMonth: workload.months.length,
  };
  return Object.fromEntries(
    Object.entries(counts).flatMap(([id, count]) => {
      const { of, amounts } = COST_MEASURES[id].sample(workload, "median");
      return count > amounts.length ? [[of, count - amounts.length]] : [];
    }),
  );
}

/** @param {Workload} whole */
export function costCautions(whole) {
  const workload = partGiving(whole, ["cache"]);
  if (typeof workload === "string" || !isMostlyPriced(workload.spent)) return [];
  const { unpriced } = censusOf(workload.spent);
  const part = { count: unpriced, total: workload.spent.length, noun: nounFor(workload.spent) };
  return [
    unpriced > 0 && notice("unpricedCalls", { ...part, leftOut: leftOutIn(workload) }),
    withoutOutput(workload) && notice("costIsLowerBound"),
  ];
}
