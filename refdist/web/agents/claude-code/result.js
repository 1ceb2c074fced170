// `claude -p --output-format json` and `stream-json`.

import { ONE_SESSION, ofSessions, readingOf, tallyOf, withoutShare } from "../../core/cached-share.js";
import { exactCount } from "../../core/counts.js";
import { counted } from "../../core/format.js";
import { isObject } from "../../io/json.js";

/** @import { Paste } from "../contract.js" */
/** @import { Json } from "../../io/json.js" */

const SOURCE = {
  format: "claude-result",
  label: "claude -p result",
  agent: "claude-code",
  instead: 'Run `claude -p "…" --output-format json` and copy all of it.',
};

/** @param {Json} result */
const modelsOf = ({ modelUsage }) => (isObject(modelUsage) ? Object.values(modelUsage) : []);

/**
 * `modelUsage` covers sub-agents too and `usage` only the main loop, so one is used, never both.
 * @param {Json} result
 */
function partsOf(result) {
  const models = modelsOf(result);
  return (models.length > 0 ? models : [result.usage]).map((usage) => ({
    input: exactCount(usage?.inputTokens ?? usage?.input_tokens),
    read: exactCount(usage?.cacheReadInputTokens ?? usage?.cache_read_input_tokens),
    written: exactCount(usage?.cacheCreationInputTokens ?? usage?.cache_creation_input_tokens),
    output: exactCount(usage?.outputTokens ?? usage?.output_tokens),
  }));
}

/** @param {Paste} paste */
export function read({ documents }) {
  // A session's later results hold running totals.
  const all = documents.filter((document) => document.type === "result" || "modelUsage" in document);
  const results = [...new Map(all.map((result) => [result.session_id, result])).values()];
  if (results.length === 0) return [withoutShare(SOURCE, "The stream ends before its result line.")];
  const lacksModels = results.some((result) => modelsOf(result).length === 0);
  return [
    readingOf(SOURCE, tallyOf(results.flatMap(partsOf), "excludes"), {
      totals: { sessions: results.length },
      basis: ofSessions(results.length),
      cautions: [
        ...(results.length === 1 ? [ONE_SESSION] : []),
        ...(lacksModels ? ["Without `modelUsage`, a result leaves out its sub-agents."] : []),
      ],
      workings: [
        `The counts are from the last result of ${counted(results.length, "session")}, over all its models.`,
      ],
    }),
  ];
}
