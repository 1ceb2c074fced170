// Splits the uncached tokens by when they were sent. The parts say when, not why.

import { UNCACHED_PARTS } from "../core/reading.js";
import { isMostlyListed } from "./cost.js";
import { resentTokens, switchesModel } from "./succession.js";

/** @import { Uncached, UncachedPart } from "../core/reading.js" */
/** @import { Call } from "../core/records.js" */

const PAUSE_MILLISECONDS = 300_000;

/**
 * @param {Call} call
 * @param {Call} previous
 * @returns {UncachedPart}
 */
function occasion(call, previous) {
  if (call.compactions > previous.compactions) return "compaction";
  if (switchesModel(call)) return "modelSwitch";
  return call.time - previous.end >= PAUSE_MILLISECONDS ? "pause" : "other";
}

/**
 * @param {Call[]} spent
 * @returns {Uncached | undefined} Nothing unless some tokens can be placed.
 */
export function uncachedParts(spent) {
  const parts = Object.fromEntries(UNCACHED_PARTS.map((part) => [part, { tokens: 0, calls: 0, costUsd: 0 }]));
  /** @type {(part: UncachedPart, tokens: number, price: number) => void} */
  const add = (part, tokens, price) => {
    if (tokens === 0) return;
    const sum = parts[part];
    sum.tokens += tokens;
    sum.calls += 1;
    sum.costUsd += tokens * price;
  };

  for (const call of spent) {
    const { previous, cost } = call;
    const uncached = call.prompt - (call.cached || 0);
    // Each of a call's uncached tokens bears an equal part of what they cost together.
    const price = cost && uncached > 0 ? cost.uncached / uncached : 0;
    const resent = resentTokens(call);
    if (!call.isStep || !call.cacheLogged || Number.isNaN(resent)) add("unplaced", uncached, price);
    else if (!previous) add("opening", uncached, price);
    else {
      add("new", uncached - resent, price);
      add(occasion(call, previous), resent, price);
    }
  }

  if (UNCACHED_PARTS.every((part) => part === "unplaced" || parts[part].tokens === 0)) return undefined;
  const isPriced = isMostlyListed(spent);
  const known = Object.entries(parts).map(([part, { tokens, calls, costUsd }]) => [
    part,
    { tokens, ...(part !== "unplaced" && { calls }), ...(isPriced && { costUsd }) },
  ]);
  return Object.fromEntries(known);
}
