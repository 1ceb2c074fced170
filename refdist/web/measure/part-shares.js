// Shares of the prompt. Which parts make up which metric is a judgement, so it comes from a mapping.

import { counted } from "../core/format.js";
import { joined } from "./columns.js";
import { memoised } from "./memoised.js";
import { PARTS } from "./parts.js";
import { SHARE, sampleOf } from "./sampling.js";

/** @import { Call, Timeline } from "../core/records.js" */
/** @import { Counting } from "./requests.js" */
/** @import { Measure } from "./sampling.js" */
/** @import { Workload } from "./workload.js" */

/** What a first prompt holds, where the log does not tell those apart. */
const IN_OPENING = ["system", "developer", "definitions", "injected", "prompt", "earlier prompt"];

const LEFT_OUT = {
  unlogged: "logged without the messages or the token counts of calls, as by older versions",
  inherited: "starting with earlier conversation, as forks do",
  modelChange: "with a change of model",
  doubt: "with over a tenth of the tokens in doubt, as where output counts are placeholders",
  opening: "without the system prompt or tool definitions in the log, as with older versions",
};

const INSTEAD = "A context report, such as `/context`, divides one prompt into fewer parts.";
const UNMAPPED =
  "No mapping says which parts of a logged prompt the publication counts as this. A context report, such as `/context`, may give it.";

/**
 * The calls that a share is taken over, their sessions' number, and why each other session is left out.
 * @param {Workload} workload
 * @param {boolean} splitsOpening
 */
function divide({ steps }, splitsOpening) {
  /** @type {Call[][]} */
  const used = [];
  /** @type {Timeline["undivided"][]} */
  const reasons = [];
  for (const { timeline, calls } of steps) {
    const { undivided } = timeline;
    if (undivided && (splitsOpening || undivided !== "opening")) reasons.push(undivided);
    else if (calls.some(({ parts }) => parts)) used.push(calls);
  }
  return { calls: joined(used), sessions: used.length, reasons };
}

/** @type {WeakMap<Workload, (splitsOpening: boolean) => ReturnType<typeof divide>>} Shares have these in common. */
const dividers = new WeakMap();

/** @param {string[]} names */
function tokensIn(names) {
  const indexes = PARTS.flatMap((part, at) => (names.includes(part) ? at : []));
  return (/** @type {Call} */ { parts }) =>
    parts ? indexes.reduce((sum, at) => sum + parts[at], 0) : Number.NaN;
}

/** One function for each whole, so that its columns serve every share. */
const wholeLess = memoised((/** @type {string[]} */ outside) => {
  const tokensOf = tokensIn(PARTS.filter((part) => !outside.includes(part)));
  return (/** @type {Call} */ call) => tokensOf(call) || Number.NaN;
}, String);

/**
 * @param {Counting} counting
 * @returns {Measure}
 */
function measureOf({ parts, outside }) {
  const amountOf = tokensIn(parts);
  const splitsOpening = [...parts, ...outside].some((part) => IN_OPENING.includes(part));

  /** @param {Workload} workload */
  function divided(workload) {
    const divider = dividers.get(workload) ?? memoised((splits) => divide(workload, splits));
    dividers.set(workload, divider);
    return divider(splitsOpening);
  }

  return {
    needs: parts.length ? ["composition"] : [],
    statistics: SHARE,
    lacking: "such call in a main thread",
    withheld(workload) {
      if (!parts.length) return UNMAPPED;
      const { sessions, reasons } = divided(workload);
      if (sessions || !reasons.length) return undefined;
      const each = Object.entries(LEFT_OUT).flatMap(([reason, words]) => {
        const { length } = reasons.filter((other) => other === reason);
        return length ? `${counted(length, "session")} ${words}` : [];
      });
      return `Every session was left out: ${each.join("; ")}. ${INSTEAD}`;
    },
    sample: (workload) => sampleOf("call", divided(workload).calls, amountOf, wholeLess(outside)),
    estimateIn(whole) {
      const { sessions, reasons } = divided(whole);
      return { sessions, leftOut: reasons.length };
    },
  };
}

export const partShare = memoised(measureOf, JSON.stringify);
