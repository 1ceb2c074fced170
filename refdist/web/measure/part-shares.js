// Shares of the prompt. Which parts make up which metric is a judgement, so it comes from a mapping.

import { counted } from "../core/format.js";
import { memoised } from "./memoised.js";
import { PARTS } from "./parts.js";
import { SHARE } from "./sampling.js";

/** @import { Timeline } from "../core/records.js" */
/** @import { Counting } from "./requests.js" */
/** @import { Measure } from "./sampling.js" */
/** @import { Workload } from "./workload.js" */

const OPENING = PARTS.indexOf("opening");
/** What a first prompt holds, where the log does not tell those apart. */
const IN_OPENING = ["system", "developer", "definitions", "injected", "prompt", "earlier prompt"];

const LEFT_OUT = {
  unlogged: "logged without the sizes of requests or messages, as by older versions",
  inherited: "starting with earlier conversation, as forks do",
  modelChange: "with a change of model",
  doubt: "with over a tenth of the tokens in doubt, as where output counts are placeholders",
  opening: "without the system prompt or tool definitions, which older versions did not log",
};

const INSTEAD = "A context report may give it, such as `/context` in agents that have it.";
const UNMAPPED = `No mapping says which parts of a logged prompt the publication counts as this. ${INSTEAD}`;

/**
 * Where each of a workload's calls starts in its thread's parts. Every share goes through the same ones.
 * @type {WeakMap<Workload, {parts: Timeline["parts"], starts: number[], hasOpening: boolean}[]>}
 */
const placesByWorkload = new WeakMap();

/** @param {Workload} workload */
function placesIn(workload) {
  const places =
    placesByWorkload.get(workload) ??
    workload.steps.map(({ timeline: { parts, calls: all }, calls }) => {
      const starts = [];
      let hasOpening = false;
      for (let at = 0, found = 0; typeof parts !== "string" && found < calls.length; at += 1) {
        if (all[at] !== calls[found]) continue;
        found += 1;
        if (parts[at * PARTS.length] >= 0) starts.push(at * PARTS.length);
        hasOpening ||= parts[at * PARTS.length + OPENING] > 0;
      }
      return { parts, starts, hasOpening };
    });
  placesByWorkload.set(workload, places);
  return places;
}

/** @type {(parts: Float32Array, start: number, indexes: number[]) => number} */
function sumAt(parts, start, indexes) {
  let sum = 0;
  for (let at = 0; at < indexes.length; at += 1) sum += parts[start + indexes[at]];
  return sum;
}

/**
 * @param {Counting} counting
 * @returns {Measure}
 */
function measureOf({ parts: names, outside }) {
  const indexes = (/** @type {string[]} */ some) =>
    PARTS.flatMap((part, at) => (some.includes(part) ? at : []));
  const inAmount = indexes(names);
  const inWhole = indexes(PARTS.filter((part) => !outside.includes(part)));
  const needsOpening = [...names, ...outside].some((part) => IN_OPENING.includes(part));

  /** @param {Workload} workload */
  function sorted(workload) {
    const used = [];
    /** @type {(keyof typeof LEFT_OUT)[]} */
    const reasons = [];
    for (const { parts, starts, hasOpening } of placesIn(workload)) {
      if (typeof parts === "string") reasons.push(parts);
      else if (needsOpening && hasOpening) reasons.push("opening");
      else if (starts.length) used.push({ parts, starts });
    }
    return { used, reasons };
  }

  return {
    needs: names.length ? ["composition"] : [],
    statistics: SHARE,
    lacking: "such call in a main thread",
    withheld(workload) {
      if (!names.length) return UNMAPPED;
      const { used, reasons } = sorted(workload);
      if (used.length || !reasons.length) return undefined;
      const each = Object.entries(LEFT_OUT).flatMap(([reason, words]) => {
        const { length } = reasons.filter((other) => other === reason);
        return length ? `${counted(length, "session")} ${words}` : [];
      });
      return `Every session was left out: ${each.join("; ")}. ${INSTEAD}`;
    },
    sample(workload) {
      const { used } = sorted(workload);
      const count = used.reduce((sum, { starts }) => sum + starts.length, 0);
      const [amounts, wholes] = [new Float64Array(count), new Float64Array(count)];
      let known = 0;
      for (const { parts, starts } of used) {
        for (const start of starts) {
          amounts[known] = sumAt(parts, start, inAmount);
          wholes[known] = sumAt(parts, start, inWhole);
          if (wholes[known] > 0) known += 1;
        }
      }
      return { of: "call", amounts: amounts.subarray(0, known), wholes: wholes.subarray(0, known) };
    },
    estimateIn(whole) {
      const { used, reasons } = sorted(whole);
      return { sessions: used.length, leftOut: reasons.length };
    },
  };
}

export const partShare = memoised(measureOf, JSON.stringify);
