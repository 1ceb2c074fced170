// Cost at list prices, or else as the agent reported it. A call with neither is left out, never taken for free.

import { notice } from "../core/notice.js";
import { dollarsOf } from "./bills.js";
import { censusOf } from "./census.js";
import { partGiving } from "./needs.js";
import {
  AMOUNT,
  nounFor,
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
const ONLY_SUMS =
  "The agent reports only sums for sessions with their subagents, which here give no cost per";

/**
 * Without any cache counts, every read would be priced as input, at several times its cost.
 * @param {Call[]} spent
 */
export const isMostlyListed = (spent) =>
  spent.some((call) => call.cacheLogged) && censusOf(spent).unpriced <= spent.length / 2;

/** @param {Call[]} spent At list prices or as reported. */
export function isMostlyPriced(spent) {
  const { unpriced, billed } = censusOf(spent);
  if (!billed) return isMostlyListed(spent);
  const isSound = unpriced === spent.length || spent.some((call) => call.cacheLogged);
  return isSound && dollarsOf(spent).priced >= spent.length / 2;
}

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
 * @param {{short?: boolean, perCall?: boolean}} options
 */
function costOfAll(calls, options) {
  const prompt = calls.reduce((sum, call) => sum + call.prompt, 0);
  const { cost, unpricedPrompt } = dollarsOf(calls, options);
  return prompt > 0 && unpricedPrompt <= prompt * MOST_UNPRICED ? cost : Number.NaN;
}

/** @param {Workload} workload */
const withoutPrices = (workload) =>
  workload.spent.length && !isMostlyListed(workload.spent)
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

/**
 * @param {string} of
 * @param {(workload: Workload) => Call[][]} groupsOf
 * @param {(workload: Workload) => string | undefined} [withheld] Other reasons than prices.
 * @returns {Omit<Measure, "needs">}
 */
function costPer(of, groupsOf, withheld) {
  const perCall = of === "turn";
  /** @type {Measure["sample"]} */
  const sample = (workload) =>
    sampleOf(of, groupsOf(workload), (calls) =>
      costOfAll(calls, { short: workload.scope.shortCacheWrites, perCall }),
    );
  /** @param {Workload} workload */
  function withoutDollars(workload) {
    const { spent } = workload;
    const reason = withoutPrices(workload);
    if (!reason || !spent.some(({ bill }) => bill)) return reason;
    if (dollarsOf(spent, { perCall: true }).priced >= spent.length / 2)
      return isMostlyPriced(spent) ? undefined : reason;
    // Sums fit the short and simple sessions best, so a figure over only those would be too low.
    const fit = sample(workload, "median").amounts.length >= groupsOf(workload).length * (1 - MOST_UNPRICED);
    if (fit && !perCall && isMostlyPriced(spent)) return undefined;
    return `${reason} ${ONLY_SUMS} ${of === "session" ? "main thread" : of}.`;
  }
  return {
    sample,
    statistics: AMOUNT,
    lacking: `${of === "month" ? "whole month" : of} with nine tenths of its prompt tokens priced`,
    withheld: (workload) => withheld?.(workload) ?? withoutDollars(workload),
    isReported: (workload) =>
      censusOf(workload.spent).billed > 0 &&
      groupsOf(workload).some((calls) => dollarsOf(calls, { perCall }).reported > 0),
  };
}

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
    needs: ["turns", "cache"],
    ...costPer("turn", ({ turns }) => turns.map(({ calls }) => calls), withoutTokens),
  },
  costPerSession: {
    uses: ["models"],
    needs: ["sessions", "cache"],
    ...costPer("session", ({ sessions }) => sessions.map(spentIn)),
  },
  costPerDay: {
    uses: ["models", "dates"],
    needs: ["cache"],
    ...costPer("day", ({ days }) => [...days.values()], withoutOnePerson),
  },
  costPerMonth: {
    uses: ["models", "dates"],
    needs: ["cache"],
    ...costPer(
      "month",
      ({ months }) => months,
      (workload) => withoutOnePerson(workload) ?? withoutMonths(workload),
    ),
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
      if (COST_MEASURES[id].withheld?.(workload)) return [];
      const { of, amounts } = COST_MEASURES[id].sample(workload, "median");
      return count > amounts.length ? [[of, count - amounts.length]] : [];
    }),
  );
}

/** @param {Workload} whole */
export function costCautions(whole) {
  const workload = partGiving(whole, ["cache"]);
  if (typeof workload === "string" || !isMostlyPriced(workload.spent)) return [];
  const unpriced = workload.spent.length - dollarsOf(workload.spent).priced;
  const { billed } = censusOf(workload.spent);
  const leftOut = unpriced + billed > 0 ? leftOutIn(workload) : {};
  const unsupported = ["Turn", "Session", "Day", "Month"]
    .filter((of) => billed > 0 && COST_MEASURES[`costPer${of}`].withheld?.(workload)?.includes(ONLY_SUMS))
    .map((of) => of.toLowerCase());
  const part = { count: unpriced, total: workload.spent.length, noun: nounFor(workload.spent) };
  return [
    unpriced > 0 && notice("unpricedCalls", { ...part, leftOut }),
    billed > 0 &&
      notice("reportedCost", { ...part, count: billed, unsupported, leftOut: unpriced ? {} : leftOut }),
    billed < part.total && withoutOutput(workload) && notice("costIsLowerBound"),
  ];
}
