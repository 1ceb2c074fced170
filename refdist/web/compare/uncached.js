// Where the uncached tokens went. The parts say when tokens were sent, not why.

/** @import { Earlier, Reading } from "../core/reading.js" */
/** @import { Line } from "./profile.js" */

const LABELS = {
  opening: "Opening a session or subagent",
  new: "New to the conversation",
  compaction: "Re-sent after a compaction",
  modelSwitch: "Re-sent after a change of model",
  pause: "Re-sent after a pause of 5 minutes or more",
  other: "Re-sent at other calls",
  unplaced: "In sums that name no call",
};
const KEYS = /** @type {(keyof typeof LABELS)[]} */ (Object.keys(LABELS));

/** @param {Pick<Reading, "uncached"> | undefined} reading */
function inParts(reading) {
  const found = KEYS.flatMap((key) => {
    const part = reading?.uncached?.[key];
    return part?.tokens ? [{ key, label: LABELS[key], ...part }] : [];
  });
  // Sums alone say nothing of where tokens went.
  if (found.every(({ key }) => key === "unplaced")) return undefined;
  const total = found.reduce((sum, { tokens }) => sum + tokens, 0);
  const parts = found.map((part) => ({ ...part, share: part.tokens / total }));
  return { total, parts: parts.sort((one, other) => other.tokens - one.tokens) };
}

/**
 * @param {Reading[]} readings In order of precedence.
 * @param {Map<Reading, Earlier>} alongside
 * @param {Line[]} lines
 */
export function uncachedTokens(readings, alongside, lines) {
  const reading = readings.find(inParts);
  const now = inParts(reading);
  if (!reading || !now) return undefined;
  return {
    ...now,
    earlier: inParts(alongside.get(reading)),
    /** The published share that is nearest in meaning. It is defined otherwise, so it is a line of its own. */
    resent: lines.find(({ metric, lead }) => metric.id === "resentTokenShare" && lead.local && lead.row),
  };
}
