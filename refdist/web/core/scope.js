// What a published figure covers, and how it was counted. `Scope` in format/models.py has the same keys.

const SCOPE = {
  agent: "",
  idleSeconds: /** @type {[from: number, to: number]} */ ([0, 0]),
  subagentSessions: false,
  skipOpeningCall: false,
  minTurns: 0,
  shortCacheWrites: false,
  promptTokens: /** @type {[from: number, to: number]} Both ends are included. */ ([0, 0]),
};

/** @typedef {Partial<typeof SCOPE>} Scope */

/**
 * A row with any other key is unmeasured: a figure that ignored it would not be like with like.
 * @param {object} scope
 */
export const canApply = (scope) => Object.keys(scope).every((key) => Object.hasOwn(SCOPE, key));

/**
 * Equal for scopes that say the same.
 * @param {Scope} scope
 */
export const scopeKey = (scope) =>
  JSON.stringify(
    Object.entries(scope)
      .filter(([, value]) => value)
      .sort(),
  );

/**
 * Whether a row is about prompts of this size. Where that is unknown, no breakdown by size is.
 * @param {{scope: Scope, otherSize?: boolean}} row
 * @param {number | undefined} tokens
 */
export function coversSize({ scope, otherSize }, tokens) {
  const [from, to] = scope?.promptTokens ?? [0, Number.POSITIVE_INFINITY];
  return tokens === undefined ? !otherSize : from <= tokens && tokens <= to;
}
