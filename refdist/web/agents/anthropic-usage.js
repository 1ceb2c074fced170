// The rule for the `iterations` of an Anthropic `usage` object, for logs and pastes alike.

import { objectsOf, textOf } from "../io/fields.js";

const BILLED = new Set(["message", "advisor_message", "compaction"]);

/**
 * One response can hold several calls, and its own counts leave out the advisor's and the compaction's.
 * After a fallback to another model, its own counts stand.
 * @param {any} usage
 * @returns {Record<string, any>[]} Usage objects, one for each call: the passes, or else `usage` alone.
 */
export function passesOf(usage) {
  const iterations = objectsOf(usage?.iterations);
  if (iterations.some(({ type }) => textOf(type).startsWith("fallback"))) return [usage];
  const passes = iterations.filter(({ type }) => BILLED.has(type));
  // A response that pauses after a compaction has that pass alone, and zeros of its own.
  return passes.length > 1 || passes[0]?.type === "compaction" ? passes : [usage];
}
