// What stands for token counts that a log does not give.

import { textOf, tokensOf } from "../io/fields.js";

/** @import { Usage } from "../core/records.js" */

/** @type {Usage} Of a response that is no call. */
export const NOT_REPORTED = { prompt: 0, cached: 0, output: 0, cacheLogged: false, model: "" };

/**
 * Of a call that still counts as a step.
 * @param {unknown} model
 * @returns {Usage}
 */
export const withoutCounts = (model) => ({
  prompt: Number.NaN,
  cached: Number.NaN,
  output: Number.NaN,
  cacheLogged: false,
  model: textOf(model),
});

/**
 * Every call has input and output, so a null for either is a count that was lost, not a zero.
 * @param {unknown} value
 */
export const vitalTokensOf = (value) => (value === null ? Number.NaN : tokensOf(value));
