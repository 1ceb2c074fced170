// Codex reports a call's usage in a `token_count` event, a `token_usage_record`, or both, and sends
// a `token_count` again whenever its rate limits change. This lets each call through once.

import { amountOf, textOf, tokensOf } from "../../io/fields.js";
import { vitalTokensOf } from "../missing-counts.js";

/** @import { LineTally, Usage } from "../../core/records.js" */
/** @typedef {Record<string, any>} Payload */
/** @typedef {Omit<Usage, "model"> & {written: number}} Counts */

/**
 * @param {Payload} logged
 * @returns {Counts}
 */
const countsOf = (logged) => ({
  prompt: vitalTokensOf(logged.input_tokens),
  cached: tokensOf(logged.cached_input_tokens),
  output: vitalTokensOf(logged.output_tokens),
  written: tokensOf(logged.cache_write_input_tokens) || 0,
  reasoning: tokensOf(logged.reasoning_output_tokens ?? Number.NaN),
  cacheLogged: typeof logged.cached_input_tokens === "number",
});

/** @param {Counts} counts */
export const signature = ({ prompt, cached, output }) => `${prompt} ${cached} ${output}`;

/**
 * @param {Counts} total
 * @param {Counts | undefined} before
 * @returns {Counts}
 */
function growth(total, before) {
  // Counts that fall have started again.
  if (!before || total.prompt < before.prompt || total.output < before.output) return total;
  const { prompt, cached, output, written, reasoning } = before;
  return {
    ...total,
    prompt: total.prompt - prompt,
    cached: total.cached - cached,
    output: total.output - output,
    written: Math.max(0, total.written - written),
    reasoning: amountOf(Number(total.reasoning) - Number(reasoning)),
  };
}

export class UsageLedger {
  /** @type {Counts | undefined} The running total, as last reported. */
  total;
  #responses = new Set();
  /** @type {Map<string, number>} By signature: records seen, less events seen. */
  #unpaired = new Map();

  /** @param {LineTally} tally */
  constructor(tally) {
    this.tally = tally;
  }

  startTurn() {
    this.#unpaired.clear();
  }

  /** @param {Payload} payload */
  fromEvent({ info }) {
    const logged = info?.total_token_usage ?? info?.last_token_usage;
    if (!logged) return undefined;
    const before = this.total;
    this.total = countsOf(logged);
    if (before && signature(before) === signature(this.total)) return this.#repeat();
    return this.#admit(
      info.last_token_usage ? countsOf(info.last_token_usage) : growth(this.total, before),
      -1,
    );
  }

  /** @param {Payload} payload */
  fromRecord({ response_id, usage }) {
    if (!usage) return undefined;
    if (this.#responses.has(response_id)) return this.#repeat();
    if (textOf(response_id)) this.#responses.add(response_id);
    return this.#admit(countsOf(usage), 1);
  }

  /**
   * @param {Counts} counts
   * @param {1 | -1} side A record or an event.
   */
  #admit(counts, side) {
    if (!(counts.cached >= 0 && counts.cached <= counts.prompt && counts.output >= 0)) {
      this.tally.damaged += 1;
      return undefined;
    }
    // After a compaction Codex reports the size of the new context, with no call behind it.
    if (counts.prompt === 0) return undefined;
    const balance = this.#unpaired.get(signature(counts)) ?? 0;
    this.#unpaired.set(signature(counts), balance + side);
    return balance * side < 0 ? this.#repeat() : counts;
  }

  #repeat() {
    this.tally.repeated += 1;
    return undefined;
  }
}
