// Copilot CLI's token counts. Input holds the cache's reads and writes, and output holds reasoning.

import { amountOf, textOf, tokensOf } from "../../io/fields.js";
import { isObject } from "../../io/json.js";
import { vitalTokensOf, withoutCounts } from "../missing-counts.js";

/** @import { LineTally, Usage } from "../../core/records.js" */
/** @import { Entry } from "../../io/lines.js" */

const VITAL = ["inputTokens", "outputTokens"];
const PARTS = ["cacheReadTokens", "cacheWriteTokens", "reasoningTokens"];
const COUNTS = [...VITAL, ...PARTS];

/**
 * @param {Entry} logged
 * @param {LineTally} tally
 * @returns {Usage} Without counts, if they are absent or cannot be right.
 */
export function usageOf(logged, tally) {
  const [prompt, cached, written, reasoning] = ["inputTokens", ...PARTS].map((name) =>
    tokensOf(logged[name]),
  );
  const output = prompt > 0 ? vitalTokensOf(logged.outputTokens) : 0;
  if (!(cached + written <= prompt && output >= 0)) tally.damaged += 1;
  else if (prompt === 0) tally.uncounted += 1;
  else {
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

/** Turns the running totals that a session logs at each shutdown into what was used since the last. */
export class Shutdowns {
  /** @type {Map<string, Entry>} By model. */
  #before = new Map();

  /**
   * @param {Entry} modelMetrics
   * @param {LineTally} tally
   * @returns {{usage: Usage, calls: number}[]} One for each model that was used.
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
    const restarted = [...this.#before].some(([model, before]) =>
      [...COUNTS, "calls"].some((name) => (totals.get(model)?.[name] ?? 0) < before[name]),
    );
    const before = restarted ? new Map() : this.#before;
    this.#before = totals;

    return [...totals].flatMap(([model, total]) => {
      const counts = [...COUNTS, "calls"].filter((name) => typeof total[name] === "number");
      const grown = Object.fromEntries(
        counts.map((name) => [name, total[name] - (before.get(model)?.[name] ?? 0)]),
      );
      const usage = grown.inputTokens > 0 && usageOf({ ...grown, model }, tally);
      return usage && usage.prompt > 0 ? [{ usage, calls: grown.calls || Number.NaN }] : [];
    });
  }
}
