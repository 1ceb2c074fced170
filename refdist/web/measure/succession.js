// How a call differs from the one before it in its thread.

/** @import { Call } from "../core/records.js" */

/**
 * NaN without a call before it.
 * @param {Call} call
 */
export const growth = ({ prompt, previous }) =>
  previous ? Math.max(0, prompt - previous.prompt) : Number.NaN;

/**
 * Its uncached tokens beyond the prompt's growth. A thread's first call sends nothing again.
 * @param {Call} call
 */
export const resentTokens = (call) =>
  call.previous ? Math.max(0, call.prompt - call.cached - growth(call)) : 0;

/** @param {Call} call */
export const resentAtTurnStart = (call) => (call.opens ? resentTokens(call) : 0);

/** @param {Call} call */
export const switchesModel = ({ loggedModel, previous }) =>
  Boolean(loggedModel && previous?.loggedModel) && loggedModel !== previous?.loggedModel;
