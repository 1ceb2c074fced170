// What a measure is, how one is taken, and the samples that most are made from.

import { descriptionOf } from "../agents/lookup.js";
import { pooledOf, spreadOf } from "../core/statistics.js";
import { censusOf } from "./census.js";
import { fill } from "./columns.js";
import { memoised } from "./memoised.js";
import { partGiving, withoutColumn } from "./needs.js";

/** @import { Figure, Statistic } from "../core/types.js" */
/** @import { Fact } from "./needs.js" */
/** @import { Workload } from "./workload.js" */
/** @import { Call, Timeline, Tool, Turn } from "../core/records.js" */
/** @import { Sample } from "../core/statistics.js" */

/**
 * @typedef {object} Measure
 * @property {Fact[]} needs It is taken over the agents whose logs give all of these.
 * @property {import("../core/records.js").Lack[]} [uses] What else it takes, that only a table can be without.
 * @property {(workload: Workload, statistic: Statistic) => Sample} sample
 * @property {Statistic[]} statistics Those that make sense for it, the default first.
 * @property {string} lacking What the logs lack, when the sample gives no figure.
 * @property {(workload: Workload) => string | undefined} [withheld] Why a figure would mislead.
 * @property {(workload: Workload) => boolean} [isReported] Whether it rests on dollars that the agent reported.
 * @property {(whole: Workload) => Figure["estimate"]} [estimateIn] It gets the agents that lack `needs` too.
 */

/** @typedef {(measure: Measure, wanted?: Statistic) => Figure | string} Taker */

/** @type {Statistic[]} */
export const SHARE = ["pooled", "mean", "median"];
/** @type {Statistic[]} */
export const AMOUNT = ["median", "mean", "pooled"];
/** @type {Statistic[]} Each item is a yes or a no, and the median of those says nothing. */
export const PROPORTION = ["pooled", "mean"];

/** Shared by all samples, because allocating memory takes longer than filling it. */
let room = new Float64Array();

/**
 * Items whose amount or whole is not known are left out. The sample is valid until the next sample is made.
 * @template T
 * @param {string} of
 * @param {T[]} items
 * @param {(item: T) => number} amountOf
 * @param {(item: T) => number} [wholeOf]
 * @returns {Sample}
 */
export function sampleOf(of, items, amountOf, wholeOf) {
  if (room.length < 2 * items.length) room = new Float64Array(2 * items.length);
  const amounts = room.subarray(0, items.length);
  const wholes = room.subarray(items.length);
  fill(amounts, items, amountOf);
  if (wholeOf) fill(wholes, items, wholeOf);
  else wholes.fill(1);
  let known = 0;
  for (let at = 0; at < items.length; at += 1) {
    const amount = amounts[at];
    const whole = wholes[at];
    amounts[known] = amount;
    wholes[known] = whole;
    if (!Number.isNaN(amount + whole)) known += 1;
  }
  return { of, amounts: amounts.subarray(0, known), wholes: wholes.subarray(0, known) };
}

/** @param {Workload} workload */
export const withoutOutput = ({ spent }) =>
  censusOf(spent).placeholders > spent.length / 2
    ? "Most of these calls have only a placeholder for their output count, as older versions of the agent never logged the final one. Logs from a newer version give it."
    : undefined;

/** @param {Workload} workload */
export function withoutCache({ name, spent }) {
  if (!spent.length || spent.some((call) => call.cacheLogged)) return undefined;
  // NaN is a count that this kind of log never has; zero stands for one that went missing.
  const wereDropped = spent.some((call) => call.cached === 0);
  return `${name} hold no cache counts.${wereDropped ? " A gateway can drop them; your provider's usage report has them." : ""}`;
}

/** @param {Workload} workload */
export const withoutTokens = ({ name, calls, spent, agents }) =>
  calls.length + spent.length > 0 && !calls.some((call) => call.prompt >= 0)
    ? [
        `${name} hold no token counts of single calls${spent.length ? ", only sums of them" : ""}.`,
        ...(spent.length ? [] : [...agents].flatMap((agent) => descriptionOf(agent).logs?.howTo ?? [])),
      ].join(" ")
    : undefined;

/**
 * @param {Fact[]} needs Beyond calls.
 * @param {(call: Call) => number} amountOf
 * @param {string} [lacking]
 * @returns {Measure}
 */
export const perCall = (needs, amountOf, lacking = "model call with that count") => ({
  needs: ["calls", ...needs],
  sample: ({ calls }) => sampleOf("call", calls, amountOf),
  statistics: AMOUNT,
  lacking,
});

/**
 * @param {Fact[]} needs Beyond turns.
 * @param {(turn: Turn, workload: Workload) => number} amountOf
 * @param {string} [lacking]
 * @returns {Measure}
 */
export const perTurn = (needs, amountOf, lacking = "turn") => ({
  needs: ["turns", ...needs],
  sample: (workload) => sampleOf("turn", workload.turns, (turn) => amountOf(turn, workload)),
  statistics: AMOUNT,
  lacking,
});

/**
 * @param {Fact[]} needs Beyond sessions.
 * @param {(session: Timeline, workload: Workload) => number} amountOf
 * @param {string} [lacking]
 * @returns {Measure}
 */
export const perSession = (needs, amountOf, lacking = "main thread with a call of its own") => ({
  needs: ["sessions", ...needs],
  sample: (workload) => sampleOf("session", workload.sessions, (session) => amountOf(session, workload)),
  statistics: AMOUNT,
  lacking,
});

/**
 * @param {Fact[]} needs Beyond tools.
 * @param {(tool: Tool) => number} amountOf
 * @param {Statistic[]} statistics
 * @param {string} lacking
 * @returns {Measure}
 */
export const perTool = (needs, amountOf, statistics, lacking) => ({
  needs: ["tools", ...needs],
  sample: ({ tools }) => sampleOf("tool call", tools, amountOf),
  statistics,
  lacking,
});

/** @param {Workload} workload */
export const withoutPrompts = ({ name, calls, hasPrompts }) =>
  calls.length && !hasPrompts ? `${name} hold no prompt of a main thread that led to a call.` : undefined;

/** @param {Workload} workload */
export const withoutOnePerson = ({ people }) =>
  people.size > 1
    ? "These logs pool several people, and this figure is one person's. Export your own usage alone."
    : undefined;

/** @param {Workload} workload */
export const withoutMonths = ({ name, spent, months }) =>
  spent.length && !months.length
    ? `${name} cover no calendar month from its first day to its last, and part of a month is never scaled up.`
    : undefined;

/**
 * What to call each of these, when some may be sums.
 * @param {Call[]} spent
 */
export const nounFor = (spent) => (censusOf(spent).sums ? "record" : "call");

/**
 * One amount over another. Sums of calls take part in the pooled figure only.
 * @param {(call: Call) => number} amountOf
 * @param {(call: Call) => number} wholeOf
 * @returns {Measure["sample"]}
 */
export function ratioOf(amountOf, wholeOf) {
  // A call that would divide by zero is left out, except from the pooled figure.
  const divisor = (/** @type {Call} */ call) => wholeOf(call) || Number.NaN;
  return ({ calls, spent }, statistic) =>
    statistic === "pooled"
      ? sampleOf(nounFor(spent), spent, amountOf, wholeOf)
      : sampleOf(nounFor(calls), calls, amountOf, divisor);
}

/**
 * @param {Measure} measure
 * @param {Workload} whole
 * @returns {(wanted?: Statistic) => Figure | string}
 */
function figuresOf(measure, whole) {
  const { needs, uses = [], sample, statistics, lacking, withheld, isReported, estimateIn } = measure;
  const workload = partGiving(whole, needs);
  if (typeof workload === "string") return () => workload;
  const reason = withoutColumn(workload, [...needs, ...uses]) ?? withheld?.(workload);
  if (reason) return () => reason;
  const hasOnlySums = statistics[0] === "pooled" && !workload.calls.some((call) => call.prompt >= 0);
  const reported = isReported?.(workload);
  const pooled = memoised(() => pooledOf(sample(workload, "pooled")));
  const spread = memoised(() => spreadOf(sample(workload, "median")));
  return (wanted) => {
    const statistic = wanted && statistics.includes(wanted) && !hasOnlySums ? wanted : statistics[0];
    const figure = statistic === "pooled" ? pooled() : spread()?.[statistic];
    if (figure && reported) return { ...figure, reported };
    if (figure && estimateIn) return { ...figure, estimate: estimateIn(whole) };
    return figure ?? `${workload.name} hold no ${lacking}.`;
  };
}

/**
 * Takes each figure of a workload once, or says why there is none. Where the wanted statistic makes no
 * sense, the figure says which was taken instead.
 * @param {Workload} workload
 * @returns {Taker}
 */
export function takerOf(workload) {
  const figures = memoised((/** @type {Measure} */ measure) => figuresOf(measure, workload));
  return (measure, wanted) => figures(measure)(wanted);
}
