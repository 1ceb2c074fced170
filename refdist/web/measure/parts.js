// Estimates what each prompt of a thread was made of. A call's growth is known exactly, and is shared
// by bytes among what was logged since the call before it.

import { sum } from "../core/statistics.js";

/** @import { Call, CallEvent, Piece, Timeline } from "../core/records.js" */

/** No token is in two of these. The last three belong to turns before the current one. */
export const PARTS = [
  ...["system", "definitions", "opening"],
  ...["developer", "injected", "summary", "prompt", "reply", "result"],
  ...["earlier prompt", "earlier reply", "earlier result"],
];

const AT = Object.fromEntries(PARTS.map((part, at) => [part, at]));
/** A compaction keeps the parts before this one. */
const CONVERSATION = AT.developer;
const TO_EARLIER = AT["earlier prompt"] - AT.prompt;
/** Of a thread's summed prompts. */
const MOST_DOUBT = 0.1;

/**
 * A branch of the conversation, as it stands after one call.
 * @typedef {object} Context
 * @property {number[]} tokens By part.
 * @property {number} doubt Tokens that may be in the wrong part.
 * @property {number} prompt Zero before the first call with counts.
 * @property {number} output NaN where it is not known.
 * @property {string} model
 * @property {Piece[]} waiting Logged since, before calls without counts.
 * @property {boolean} compacted Since then.
 */

/** @type {Context} */
const START = {
  tokens: PARTS.map(() => 0),
  doubt: 0,
  prompt: 0,
  output: 0,
  model: "",
  waiting: [],
  compacted: false,
};

/** @param {number[]} tokens Those of the current turn become those of an earlier one. */
function startTurn(tokens) {
  for (let at = AT.prompt; at <= AT.result; at += 1) {
    tokens[at + TO_EARLIER] += tokens[at];
    tokens[at] = 0;
  }
}

/**
 * @param {number[]} tokens Gains them.
 * @param {number} growth
 * @param {Piece[]} pieces
 */
function share(tokens, growth, pieces) {
  const logged = pieces.reduce((total, [, bytes]) => total + bytes, 0);
  if (!logged) tokens[AT.injected] += growth;
  for (const [part, bytes] of pieces) {
    if (part === "prompt") startTurn(tokens);
    if (logged) tokens[AT[part]] += (growth * bytes) / logged;
  }
}

/**
 * Most often, the model's thinking was dropped. So replies go first.
 * @param {number[]} tokens Comes to add up to the prompt.
 * @param {number} prompt
 */
function shrink(tokens, prompt) {
  for (const at of [AT.reply, AT["earlier reply"]])
    tokens[at] = Math.max(0, tokens[at] - Math.max(0, sum(tokens) - prompt));
  const scale = prompt / sum(tokens);
  for (const at of tokens.keys()) tokens[at] *= scale;
}

/**
 * @param {Context} before
 * @param {Call} call
 * @returns {Context}
 */
function advance(before, { prompt, output, final, loggedModel }) {
  const { waiting: pieces, compacted } = before;
  const tokens = before.tokens.slice();
  let doubt = compacted ? 0 : before.doubt;
  if (compacted) tokens.fill(0, CONVERSATION);
  else if (before.output >= 0) tokens[AT.reply] += before.output;
  else doubt += Math.max(0, prompt - before.prompt);

  const rest = prompt - sum(tokens);
  const has = (/** @type {string} */ wanted) => pieces.some(([part, bytes]) => part === wanted && bytes > 0);
  if (!before.prompt && !(has("system") && has("definitions"))) tokens[AT.opening] = prompt;
  else share(tokens, Math.max(0, rest), pieces);
  if (rest < 0) {
    shrink(tokens, prompt);
    doubt -= rest;
  }
  const model = loggedModel || before.model;
  return { tokens, doubt, prompt, output: final ? output : Number.NaN, model, waiting: [], compacted: false };
}

/**
 * Whether the first call of a branch has conversation behind it, which would pass for its opening.
 * @param {Piece[]} pieces
 */
const isMidway = (pieces) =>
  pieces.some(([part]) => part === "reply" || part === "result" || part === "summary");

/**
 * @param {CallEvent[]} steps The events that made these calls.
 * @param {Call[]} calls Each with counts gets its `parts`.
 * @returns {Timeline["undivided"]}
 */
export function dividePrompts(steps, calls) {
  if (!steps.some(({ added }) => added)) return "unlogged";
  /** @type {Map<Call | undefined, Context>} */
  const contexts = new Map();
  let [at, doubts, prompts] = [0, 0, 0];
  for (const { added, usage, after, inherits, compacted } of steps) {
    const { previous, compactions } = calls[at];
    const before = contexts.get(previous) ?? START;
    const isCompacted = compacted ?? compactions > (previous?.compactions ?? 0);
    if (!added && usage.prompt > 0) return "unlogged";
    if (inherits || (!previous && (after || isCompacted || (added && isMidway(added))))) return "inherited";
    let context = {
      ...before,
      waiting: isCompacted ? (added ?? []) : before.waiting.concat(added ?? []),
      compacted: before.compacted || isCompacted,
    };
    // The first prompt with counts follows no message, or the work of calls without counts.
    if (!before.prompt && usage.prompt > 0 && (!context.waiting.length || isMidway(context.waiting)))
      return "unlogged";
    for (const { prompt, model } of usage.passes ?? [usage]) {
      // A pass of another model is an advisor's, which has a prompt of its own.
      if (prompt > 0 && model === usage.model) {
        if (model && context.model && model !== context.model) return "modelChange";
        context = advance(context, calls[at]);
        calls[at].parts = context.tokens;
        doubts += context.doubt;
        prompts += prompt;
      } else if (!usage.passes && context.prompt) context.output = Number.NaN;
      contexts.set(calls[at++], context);
    }
  }
  if (!prompts) return "unlogged";
  if (doubts > prompts * MOST_DOUBT) return "doubt";
  return calls.some(({ parts }) => parts?.[AT.opening]) ? "opening" : undefined;
}
