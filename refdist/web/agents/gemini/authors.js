// Gemini CLI logs much as a user's message that no person typed. This tells them apart.

import { textOf } from "../../io/fields.js";

const NOTICE =
  /^\s*(<(session|hook)_context>|\[System: |System: Potential loop detected|(System: )?Please continue\.\s*$)/;
const SUMMARY = /^\s*<(state_snapshot|scratchpad)>/;

/** @param {unknown} content A string, a part, or a list of either. */
const partsOf = (content) =>
  [content].flat().map((part) => (typeof part === "string" ? { text: part } : Object(part)));

/** @param {unknown} content */
export function isTyped(content) {
  const parts = partsOf(content);
  if (parts.some(({ functionResponse }) => functionResponse)) return false;
  // Context may also be put in front of what the person typed.
  return parts.some(({ text }) => !NOTICE.test(textOf(text)));
}

/**
 * @param {unknown} content
 * @returns {string | undefined} The text that a compaction put in place of the history.
 */
export const summaryIn = (content) => partsOf(content).find(({ text }) => SUMMARY.test(textOf(text)))?.text;
