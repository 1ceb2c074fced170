// opencode's counts are disjoint, except that output held reasoning up to version 1.3.15.

import { withoutCounts } from "../missing-counts.js";
import { LAYOUTS } from "./pieces.js";

/** @import { Usage } from "../../core/records.js" */
/** @import { Message, Tokens } from "./pieces.js" */

const FIRST_DISJOINT = "1.3.16";
/** Previews are numbered 0.0.0, whatever their age. */
const RELEASE = /^(?!0\.0\.0)\d+\.\d+\.\d+/;

export const byNumbers = new Intl.Collator("en", { numeric: true }).compare;

/**
 * @param {Tokens} tokens
 * @param {Message} message
 * @param {string} version The session's.
 */
function outputHoldsReasoning({ prompt, output, reasoning, total }, { layout }, version) {
  if (total === prompt + output) return true;
  if (total === prompt + output + reasoning || reasoning > output) return false;
  return RELEASE.test(version) ? byNumbers(version, FIRST_DISJOINT) < 0 : layout === LAYOUTS.store;
}

/**
 * @param {Tokens} tokens
 * @param {Message} message
 * @param {string} version
 * @returns {Usage}
 */
export function usageOf(tokens, message, version) {
  const { prompt, read, write, output, reasoning, usd } = tokens;
  if (prompt === 0) return withoutCounts(message.model);
  return {
    prompt,
    cached: Number.isNaN(prompt) ? prompt : read,
    written: Number.isNaN(prompt) ? prompt : write,
    output: reasoning && !outputHoldsReasoning(tokens, message, version) ? output + reasoning : output,
    reasoning,
    cacheLogged: true,
    model: message.model,
    reportedUsd: usd || undefined,
  };
}
