// Copilot CLI's token counts. Input holds the cache's reads and writes, and output holds reasoning.

import { amountOf, textOf, tokensOf } from "../../io/fields.js";
import { isObject } from "../../io/json.js";
import { NOT_REPORTED, vitalTokensOf, withoutCounts } from "../missing-counts.js";

/** @import { LineTally, Usage } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

const VITAL = ["inputTokens", "outputTokens"];
const PARTS = ["cacheReadTokens", "cacheWriteTokens", "reasoningTokens"];
const COUNTS = [...VITAL, ...PARTS];

/**
 * @param {Iterable<Entry>} totals
 * @param {string} name
 */
const sumOf = (totals, name) => [...totals].reduce((sum, total) => sum + total[name], 0);

/**
 * @param {Entry} logged
 * @param {LineTally} tally
 * @returns {Usage} Without counts, if they are absent or cannot be right.
 */
export function usageOf(logged, tally) {
  const prompt = vitalTokensOf(logged.inputTokens);
  const [cached, written, reasoning] = PARTS.map((name) => tokensOf(logged[name]));
  const output = prompt > 0 ? vitalTokensOf(logged.outputTokens) : 0;
  if (!(cached + written <= prompt && output >= 0)) tally.damaged += 1;
  else if (prompt > 0) {
    const cacheLogged = typeof logged.cacheReadTokens === "number";
    return {
      prompt,
      cached: cacheLogged ? cached : Number.NaN,
      written,
      output,
      ...(typeof logged.reasoningTokens === "number" && reasoning <= output && { reasoning }),
      cacheLogged,
      model: textOf(logged.model),
    };
  }
  return withoutCounts(logged.model);
}

/** @param {Usage} usage Two accounts of one call agree in this. */
export const countsOf = ({ prompt, cached, output }) => `${prompt} ${cached || 0} ${output}`;

/**
 * @param {Entry} used A `compactionTokensUsed`. Older versions name its counts otherwise.
 * @param {LineTally} tally
 */
export function compactionUsageOf(used, tally) {
  const logged = {
    inputTokens: used.input,
    outputTokens: used.output,
    cacheReadTokens: used.cachedInput,
    ...used,
  };
  return logged.inputTokens ? usageOf(logged, tally) : NOT_REPORTED;
}

/** Turns the running totals that a session logs at each shutdown into what was used since the last. */
export class Shutdowns {
  /** @type {Map<string, Entry>} By model. */
  #before = new Map();
  /** What the messages say of the run that the next shutdown ends. */
  #run = { calls: 0, outputTokens: 0, rewound: false };
  /** Replies since the last shutdown, with those of any run that crashed. */
  #replies = 0;

  noteResume() {
    this.#run = { calls: 0, outputTokens: 0, rewound: false };
  }

  noteRewind() {
    this.#run.rewound = true;
  }

  /**
   * @param {boolean} opensReply
   * @param {number} output
   */
  noteMessage(opensReply, output) {
    this.#replies += Number(opensReply);
    this.#run.calls += Number(opensReply);
    this.#run.outputTokens += output || 0;
  }

  /**
   * Some versions start again from zero at each resume. Then a count falls, or the totals fit the last run alone.
   * @param {Map<string, Entry>} totals
   * @param {boolean} kept Whether some are the last shutdown's, in place of damaged ones.
   */
  #restarted(totals, kept) {
    const falls = [...this.#before].some(([model, before]) =>
      [...COUNTS, "calls"].some((name) => (totals.get(model)?.[name] ?? 0) < before[name]),
    );
    if (falls || kept) return falls;
    const { calls, outputTokens, rewound } = this.#run;
    const surplus = sumOf(totals.values(), "calls") - calls;
    const fitsCalls = !rewound && surplus >= 0 && surplus < sumOf(this.#before.values(), "calls") / 2;
    return fitsCalls || (outputTokens > 0 && outputTokens === sumOf(totals.values(), "outputTokens"));
  }

  /**
   * @param {Entry} modelMetrics
   * @param {LineTally} tally
   * @returns {{usage: Usage, calls: number}[]} One for each model that was used, and one of no tokens for
   *   any replies that the totals leave out, as after a rewind.
   */
  growth(modelMetrics, tally) {
    /** @type {Map<string, Entry>} */
    const totals = new Map();
    for (const [model, metrics] of Object.entries(modelMetrics)) {
      const total = { ...metrics?.usage, calls: amountOf(metrics?.requests?.count) };
      const before = this.#before.get(model) ?? {};
      // A null where there was a count would pass for a restart.
      const isCount = (/** @type {string} */ name) =>
        (before[name] > 0 || VITAL.includes(name) ? vitalTokensOf : tokensOf)(total[name]) >= 0;
      const isSound = isObject(metrics?.usage) && COUNTS.every(isCount);
      if (!isSound) tally.damaged += 1;
      totals.set(model, isSound ? total : before);
    }
    const kept = [...totals].some(([model, total]) => total === this.#before.get(model));
    const before = this.#restarted(totals, kept) ? new Map() : this.#before;
    this.#before = totals;

    const sums = [...totals].flatMap(([model, total]) => {
      const counts = [...COUNTS, "calls"].filter((name) => typeof total[name] === "number");
      const grown = Object.fromEntries(
        counts.map((name) => [name, total[name] - (before.get(model)?.[name] ?? 0)]),
      );
      const usage = grown.inputTokens > 0 && usageOf({ ...grown, model }, tally);
      return usage && usage.prompt > 0 ? [{ usage, calls: grown.calls || Number.NaN }] : [];
    });
    const calls = this.#replies - sumOf(sums, "calls");
    if (sums.length) {
      this.#replies = 0;
      this.noteResume();
    }
    const usage = { ...NOT_REPORTED, cacheLogged: true, model: sums[0]?.usage.model };
    return sums.length && calls > 0 ? [...sums, { usage, calls }] : sums;
  }
}
