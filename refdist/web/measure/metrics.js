// The metrics that logs can give, each as a sample of a workload.

import { filtered, joined, pieces } from "./columns.js";
import { COST_MEASURES } from "./cost.js";
import {
  AMOUNT,
  PROPORTION,
  perCall,
  perSession,
  perTool,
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
import { growth, resentAtTurnStart, switchesModel } from "./succession.js";

/** @import { Call } from "../core/records.js" */
/** @import { Fact } from "./needs.js" */
/** @import { Workload } from "./workload.js" */
/** @import { Measure } from "./sampling.js" */

/** @param {Call} call */
const cached = (call) => call.cached;
/** @param {Call} call */
const prompt = (call) => call.prompt;
/** @param {Call} call */
const uncached = (call) => call.prompt - call.cached;
/** @param {Call} call */
const followsTool = (call) => call.followsTool;
/** @param {Call} call */
const output = ({ output, final }) => (final ? output : Number.NaN);

/** @param {Call} call */
const newTokens = (call) => (call.previous ? growth(call) - output(call.previous) : Number.NaN);

/** @param {Call[]} calls */
const allTokens = (calls) => calls.reduce((sum, call) => sum + call.prompt + (call.output || 0), 0);

/** @param {Workload} workload */
const withoutCacheByCall = (workload) => withoutTokens(workload) ?? withoutCache(workload);

/**
 * @param {Fact[]} needs Beyond calls and cache counts.
 * @param {(workload: Workload) => Call[]} select
 * @param {string} lacking
 * @returns {Measure}
 */
const cachedShareOf = (needs, select, lacking) => ({
  needs: ["calls", "cache", ...needs],
  sample: (workload) => sampleOf("call", select(workload), cached, prompt),
  statistics: SHARE,
  lacking,
  withheld: withoutCacheByCall,
});

const TIMED_PAUSE = "prompt that follows an earlier turn, with times for both";

/** @type {Map<string, Measure>} */
export const MEASURES = new Map(
  Object.entries({
    cachedShare: {
      needs: ["cache"],
      sample: ratioOf(cached, prompt),
      statistics: SHARE,
      lacking: "model call with token counts",
      withheld: withoutCache,
    },
    cachedShareWithinTurn: cachedShareOf(
      ["turns", "tools"],
      ({ calls }) => joined(pieces(calls).map((piece) => filtered(piece, followsTool))),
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
      uses: ["times"],
      sample: ({ calls }) => sampleOf("call", calls, uncached, newTokens),
      // A single call often adds no new tokens, and then has no ratio.
      statistics: ["pooled"],
      lacking: "net growth of the prompt from call to call, beyond the model's own output",
      withheld: (workload) => withoutOutput(workload) ?? withoutCacheByCall(workload),
    },
    resentTokenShare: {
      needs: ["calls", "turns", "cache"],
      sample: ({ calls }) => sampleOf("call", calls, resentAtTurnStart, uncached),
      statistics: ["pooled"],
      lacking: "uncached tokens",
      withheld: (workload) => withoutCacheByCall(workload) ?? withoutPrompts(workload),
    },
    promptTokensPerCall: { ...perCall([], prompt), withheld: withoutTokens },
    cachedTokensPerCall: { ...perCall(["cache"], cached), withheld: withoutCacheByCall },
    uncachedTokensPerCall: { ...perCall(["cache"], uncached), withheld: withoutCacheByCall },
    outputTokensPerCall: { ...perCall([], output), withheld: withoutOutput },
    inputOutputRatio: {
      needs: [],
      sample: ratioOf(prompt, output),
      statistics: SHARE,
      lacking: "model call with output tokens",
      withheld: withoutOutput,
    },
    reasoningShare: {
      needs: [],
      sample: ratioOf((call) => call.reasoning ?? Number.NaN, output),
      statistics: SHARE,
      lacking: "count of reasoning tokens",
    },
    tokensPerMonth: {
      needs: [],
      uses: ["dates"],
      sample: ({ months }) => sampleOf("month", months, allTokens),
      statistics: AMOUNT,
      lacking: "model call with token counts",
      withheld: (workload) => withoutOnePerson(workload) ?? withoutMonths(workload),
    },
    turnsPerSession: { ...perSession(["turns"], ({ turns }) => turns.length), withheld: withoutPrompts },
    callsPerSession: perSession(["calls"], ({ calls }) => calls.length || Number.NaN),
    toolCallsPerSession: perSession(["tools"], ({ tools }) => tools.length),
    callsPerTurn: perTurn(["calls"], ({ calls }) => calls.length),
    callsAfterToolPerTurn: perTurn(["calls", "tools"], ({ calls }) => calls.filter(followsTool).length),
    toolCallsPerTurn: perTurn(["tools"], ({ tools }) => tools),
    agentInitiatedCallShare: {
      needs: ["calls", "turns"],
      sample: ({ calls, turnStarts }) => {
        const prompted = new Set(turnStarts);
        // An aside is in no turn, so nothing says who started it.
        return sampleOf("call", calls, (call) => (call.isStep ? Number(!prompted.has(call)) : Number.NaN));
      },
      statistics: PROPORTION,
      lacking: "model call",
      withheld: withoutPrompts,
    },
    compactedSessionShare: {
      ...perSession(["compactions"], ({ compacted }) => compacted, "session that records compactions"),
      statistics: PROPORTION,
    },
    subagentSessionShare: {
      ...perSession(["subagents"], ({ delegated }) => delegated, "session that records subagents"),
      statistics: PROPORTION,
    },
    toolCallsPerCall: perCall(["tools"], ({ tools }) => tools, "model call whose tool calls are recorded"),
    parallelToolCallShare: perTool(
      ["calls"],
      ({ call }) => (call ? Number(call.tools > 1) : Number.NaN),
      PROPORTION,
      "tool call",
    ),
    shellToolShare: perTool([], ({ shell }) => shell, PROPORTION, "tool call with a name"),
    toolErrorShare: perTool([], ({ failed }) => failed, PROPORTION, "tool call whose outcome is known"),
    callDuration: perCall(["times"], ({ seconds }) => seconds, "call with a start and an end time"),
    toolWait: perCall(["tools", "times"], ({ wait }) => wait, "call that follows a timed tool result"),
    sessionDuration: perSession(["times"], ({ seconds }) => seconds, "session with a start and an end time"),
    turnDuration: perTurn(["times"], ({ seconds }) => seconds, "turn with a start and an end time"),
    toolLatency: perTool(
      ["times"],
      ({ seconds }) => seconds,
      AMOUNT,
      "tool call with a duration or a timed result",
    ),
    humanWait: perTurn(["times"], ({ pause }) => pause, TIMED_PAUSE),
    ...COST_MEASURES,
  }),
);
