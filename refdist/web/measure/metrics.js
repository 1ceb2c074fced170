// The metrics that logs can give, each as a sample of a population.

import { summarise } from "../core/statistics.js";
import { partGiving } from "./needs.js";

/** @import { Figure, Statistic } from "../core/types.js" */
/** @import { Fact } from "./needs.js" */
/** @import { Population } from "./population.js" */
/** @import { Call, Timeline, Turn } from "../core/records.js" */
/** @import { Sample } from "../core/statistics.js" */

/**
 * @typedef {object} Measure
 * @property {Fact[]} needs It is taken over the agents whose logs give all of these.
 * @property {(population: Population) => Sample} sample
 * @property {Statistic[]} statistics Those that make sense for it, the default first.
 * @property {string} lacking What the logs lack, when the sample gives no figure.
 * @property {(population: Population) => string | undefined} [withheld] Why a figure would mislead.
 */

/** @type {Statistic[]} */
const SHARE = ["pooled", "mean", "median"];
/** @type {Statistic[]} */
const AMOUNT = ["median", "mean", "pooled"];
/** @type {Statistic[]} Each item is a yes or a no, and the median of those says nothing. */
const PROPORTION = ["pooled", "mean"];

/**
 * Items whose amount or whole is not known are left out.
 * @template T
 * @param {string} of
 * @param {T[]} items
 * @param {(item: T) => number} amountOf
 * @param {(item: T) => number} [wholeOf]
 * @returns {Sample}
 */
function sampleOf(of, items, amountOf, wholeOf = () => 1) {
  const amounts = new Float64Array(items.length);
  const wholes = new Float64Array(items.length);
  let known = 0;
  for (const item of items) {
    amounts[known] = amountOf(item);
    wholes[known] = wholeOf(item);
    if (!Number.isNaN(amounts[known] + wholes[known])) known += 1;
  }
  return { of, amounts: amounts.subarray(0, known), wholes: wholes.subarray(0, known) };
}

/** @param {Call} call */
const cached = ({ usage }) => usage.cached;
/** @param {Call} call */
const prompt = ({ usage }) => usage.prompt;
/** @param {Call} call */
const uncached = ({ usage }) => usage.prompt - usage.cached;
/** @param {Call} call */
const output = ({ usage, final }) => (final ? usage.output : Number.NaN);

/** @param {Call} call */
const newTokens = (call) =>
  call.previous ? Math.max(0, prompt(call) - prompt(call.previous)) - output(call.previous) : Number.NaN;

/** @param {Call} call */
const switchesModel = ({ usage, previous }) =>
  Boolean(usage.model && previous?.usage.model) && usage.model !== previous?.usage.model;

/** @param {Population} population */
const withoutOutput = ({ calls }) =>
  calls.filter(({ final }) => !final).length > calls.length / 2
    ? "Most of these calls have only a placeholder for their output count, as older versions of the agent never logged the final one. Logs from a newer version give it."
    : undefined;

/** @param {Population} population */
const withoutCache = ({ name, calls }) =>
  calls.length && !calls.some(({ usage }) => usage.cacheLogged)
    ? `${name} hold no cache counts. A gateway can drop them; your provider's usage report has them.`
    : undefined;

/** @param {Population} population */
const withoutPrompts = ({ name, calls, hasPrompts }) =>
  calls.length && !hasPrompts ? `${name} hold no prompt of a main thread that led to a call.` : undefined;

/**
 * @param {Fact[]} needs Beyond calls and cache counts.
 * @param {(population: Population) => Call[]} select
 * @param {string} lacking
 * @returns {Measure}
 */
const cachedShareOf = (needs, select, lacking) => ({
  needs: ["calls", "cache", ...needs],
  sample: (population) => sampleOf("call", select(population), cached, prompt),
  statistics: SHARE,
  lacking,
  withheld: withoutCache,
});

/**
 * @param {Fact[]} needs Beyond calls.
 * @param {(call: Call) => number} amountOf
 * @returns {Measure}
 */
const perCall = (needs, amountOf) => ({
  needs: ["calls", ...needs],
  sample: ({ calls }) => sampleOf("call", calls, amountOf),
  statistics: AMOUNT,
  lacking: "model call",
});

/**
 * @param {Fact[]} needs Beyond turns.
 * @param {(turn: Turn) => number} amountOf
 * @param {string} [lacking]
 * @returns {Measure}
 */
const perTurn = (needs, amountOf, lacking = "turn") => ({
  needs: ["turns", ...needs],
  sample: ({ turns }) => sampleOf("turn", turns, amountOf),
  statistics: AMOUNT,
  lacking,
});

/**
 * @param {Fact[]} needs Beyond sessions.
 * @param {(session: Timeline) => number} amountOf
 * @param {string} [lacking]
 * @returns {Measure}
 */
const perSession = (needs, amountOf, lacking = "main thread with a call of its own") => ({
  needs: ["sessions", ...needs],
  sample: ({ sessions }) => sampleOf("session", sessions, amountOf),
  statistics: AMOUNT,
  lacking,
});

const TIMED_PAUSE = "prompt that follows an earlier turn, with times for both";

/** @type {Map<string, Measure>} */
export const MEASURES = new Map(
  Object.entries({
    cachedShare: cachedShareOf([], ({ calls }) => calls, "model call"),
    cachedShareWithinTurn: cachedShareOf(
      ["turns", "tools"],
      ({ calls }) => calls.filter(({ followsTool }) => followsTool),
      "call that follows a tool result",
    ),
    cachedShareTurnStart: cachedShareOf(
      ["turns"],
      ({ turnStarts }) => turnStarts,
      "call that follows a prompt",
    ),
    cachedShareAfterIdle: cachedShareOf(
      ["turns", "times"],
      ({ turnStarts }) => turnStarts.filter(({ opens }) => opens && opens.pause >= 0),
      TIMED_PAUSE,
    ),
    cachedShareAfterModelSwitch: cachedShareOf(
      ["turns"],
      ({ turnStarts }) => turnStarts.filter(switchesModel),
      "turn that starts with another model than the call before it",
    ),
    prefillAmplification: {
      needs: ["calls", "cache", "sessions"],
      sample: ({ calls }) => sampleOf("call", calls, uncached, newTokens),
      // A single call often adds no new tokens, and then has no ratio.
      statistics: ["pooled"],
      lacking: "net growth of the prompt from call to call, beyond the model's own output",
      withheld: (population) => withoutOutput(population) ?? withoutCache(population),
    },
    promptTokensPerCall: perCall([], prompt),
    cachedTokensPerCall: { ...perCall(["cache"], cached), withheld: withoutCache },
    uncachedTokensPerCall: { ...perCall(["cache"], uncached), withheld: withoutCache },
    outputTokensPerCall: { ...perCall([], output), withheld: withoutOutput },
    turnsPerSession: { ...perSession(["turns"], ({ turns }) => turns.length), withheld: withoutPrompts },
    callsPerSession: perSession(["calls"], ({ calls }) => calls.length),
    toolCallsPerSession: perSession(["tools"], ({ tools }) => tools.length),
    callsPerTurn: perTurn(["calls"], ({ calls }) => calls),
    toolCallsPerTurn: perTurn(["tools"], ({ tools }) => tools),
    agentInitiatedCallShare: {
      needs: ["calls", "turns"],
      sample: ({ calls, turnStarts }) => {
        const prompted = new Set(turnStarts);
        return sampleOf("call", calls, (call) => Number(!prompted.has(call)));
      },
      statistics: PROPORTION,
      lacking: "model call",
      withheld: withoutPrompts,
    },
    compactedSessionShare: {
      ...perSession(["compactions"], ({ compacted }) => Number(compacted)),
      statistics: PROPORTION,
    },
    sessionDuration: perSession(["times"], ({ seconds }) => seconds, "session with a start and an end time"),
    turnDuration: perTurn(["times"], ({ seconds }) => seconds, "turn with a start and an end time"),
    toolLatency: {
      needs: ["tools", "times"],
      sample: ({ tools }) => sampleOf("tool call", tools, ({ seconds }) => seconds),
      statistics: AMOUNT,
      lacking: "tool call with a duration or a timed result",
    },
    humanWait: perTurn(["times"], ({ pause }) => pause, TIMED_PAUSE),
  }),
);

/**
 * @param {Measure} measure
 * @param {Population} whole
 * @param {Statistic} [wanted] Where it makes no sense, the figure says which was taken instead.
 * @returns {Figure | string} The figure, or why there is none.
 */
export function take({ needs, sample, statistics, lacking, withheld }, whole, wanted) {
  const population = partGiving(whole, needs);
  if (typeof population === "string") return population;
  const statistic = wanted && statistics.includes(wanted) ? wanted : statistics[0];
  return (
    withheld?.(population) ??
    summarise(sample(population), statistic) ??
    `${population.name} hold no ${lacking}.`
  );
}
