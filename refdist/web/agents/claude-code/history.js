// What a `claude -p` result's totals hold besides its own turn: the session's earlier turns, or a parent's.

import { exactCount } from "../../core/counts.js";
import { notice } from "../../core/notice.js";
import { tallyOf } from "../../core/tally.js";

/** @import { Report } from "../../core/runs.js" */

/**
 * @typedef {Report & {total: number[], own: number[]}} Result Input, cache reads, cache writes and output: of all
 *   its models so far, and of its own turn's main loop.
 */

const FORK = "A fork's totals go on from its parent's, so the history that they share counts once.";

/**
 * @param {Result} fork
 * @param {Result} parent
 * @returns {Report}
 */
function withoutParent(fork, parent) {
  const [input, read, written, output] = fork.total.map((count, at) => exactCount(count - parent.total[at]));
  const tally = tallyOf([{ input, read, written, output }], "excludes");
  return { ...fork, tally, costUsd: Number(fork.costUsd) - Number(parent.costUsd), workings: [FORK] };
}

/**
 * Marks the results that start again from zero, and takes a parent's totals off its fork's.
 * @param {Result[]} results In the order of the paste.
 * @returns {Report[]}
 */
export function withOwnHistory(results) {
  const byTotal = new Map(results.map((result) => [String(result.total), result]));
  const severalSessions = new Set(results.map(({ session }) => session)).size > 1;
  /** @type {Map<unknown, {total: number[], parent?: Result, mayBeFork: boolean}>} */
  const runs = new Map();

  return results.map((result) => {
    const { session, total, own, cautions = [] } = result;
    if (!result.tally || !session || !total.some(Boolean)) return result;
    const before = total.map((count, at) => count - own[at]);
    let run = runs.get(session);
    const alone =
      run !== undefined &&
      String(run.total) !== String(total) &&
      run.total.some((count, at) => count > before[at]);
    if (!run || alone) {
      const earlier = own.some(Boolean) && before.some(Boolean) ? byTotal.get(String(before)) : undefined;
      const parent = earlier?.session === session ? undefined : earlier;
      // Cache reads from before may also be a sub-agent's.
      run = { total, parent, mayBeFork: severalSessions && !earlier && before[1] > 0 };
    }
    runs.set(session, { ...run, total });
    if (run.parent) return withoutParent(result, run.parent);
    return { ...result, alone, cautions: run.mayBeFork ? [...cautions, notice("mayBeFork")] : cautions };
  });
}
