// `gemini -p --output-format stream-json`, and `json`. In both, the prompt includes the cache,
// and the counts start again with each run, even of a resumed session.

import { exactCount } from "../../core/counts.js";
import { readingOfRuns } from "../../core/runs.js";
import { tallyOfSound, withoutShare } from "../../core/tally.js";
import { isObject } from "../../io/json.js";

/** @import { Paste } from "../contract.js" */
/** @import { Json } from "../../io/json.js" */

const KIND = {
  format: "gemini-stats",
  label: "gemini -p result",
  agent: "gemini",
  instead: "Run `/stats model` in Gemini CLI, and copy all of it.",
};

/** @param {Json} stats */
function partsOf(stats) {
  if ("input_tokens" in stats) {
    const { input_tokens: input, output_tokens: output, total_tokens: total, cached } = stats;
    // The stream has thoughts only in its total.
    const reasoning = exactCount(total - input - output);
    return [{ input: exactCount(input), read: exactCount(cached), output: exactCount(output), reasoning }];
  }
  return Object.values(stats.models ?? {}).map((model) => ({
    input: exactCount(model?.tokens?.prompt),
    read: exactCount(model?.tokens?.cached),
    output: exactCount(model?.tokens?.candidates),
    reasoning: exactCount(model?.tokens?.thoughts),
  }));
}

/** @param {Paste} paste */
export function read({ documents }) {
  const reports = [];
  let session;
  for (const { session_id: id, stats, timestamp } of documents) {
    session = id ?? session;
    if (isObject(stats))
      reports.push({
        session,
        alone: true,
        stamp: timestamp,
        ...tallyOfSound(partsOf(stats), "includes", "model"),
      });
  }
  if (reports.length === 0) return [withoutShare(KIND, "The stream ends before its result line.")];
  if (reports.some(({ tally }) => tally)) return [readingOfRuns(KIND, reports)];
  return [withoutShare(KIND, "This result has no count of cached tokens.")];
}
