// `claude -p --output-format json` and `stream-json`.

import { exactCount, sumCounts } from "../../core/counts.js";
import { readingOfRuns } from "../../core/runs.js";
import { tallyOfSound, withoutShare } from "../../core/tally.js";
import { isObject } from "../../io/json.js";
import { passesOf } from "../anthropic-usage.js";
import { withOwnHistory } from "./history.js";

/** @import { Paste } from "../contract.js" */
/** @import { Json } from "../../io/json.js" */

const KIND = {
  format: "claude-result",
  label: "claude -p result",
  agent: "claude-code",
  instead: 'Run `claude -p "…" --output-format json` and copy all of it.',
};
const COUNTS = /** @type {const} */ (["input", "read", "written", "output"]);
const MAIN_LOOP_ONLY = "Without `modelUsage`, a result leaves out its sub-agents.";

/** @param {Json} usage */
function partOf(usage) {
  const written = usage?.cacheCreationInputTokens ?? usage?.cache_creation_input_tokens;
  return {
    input: exactCount(usage?.inputTokens ?? usage?.input_tokens),
    read: exactCount(usage?.cacheReadInputTokens ?? usage?.cache_read_input_tokens),
    written: exactCount(written === null ? 0 : written),
    output: exactCount(usage?.outputTokens ?? usage?.output_tokens),
  };
}

/** @param {ReturnType<typeof partOf>[]} parts */
const sizeOf = (parts) =>
  sumCounts(parts.flatMap(({ input, read, written }) => [input, read, written])).value;

/** @param {ReturnType<typeof partOf>[]} parts */
const countsOf = (parts) => COUNTS.map((name) => sumCounts(parts.map((part) => part[name])).value);

/**
 * A result's `iterations` may be those of its last response alone, and then hold less than its own counts.
 * @param {Json} usage
 */
function mainLoop(usage) {
  const [own, passes] = [[partOf(usage)], passesOf(usage).map(partOf)];
  const calls = passesOf(usage)
    .filter((pass) => pass?.type === "message")
    .map(partOf);
  return sizeOf(calls) >= sizeOf(own) ? passes : own;
}

/**
 * `modelUsage` covers sub-agents too and `usage` only the main loop, so one is used, never both.
 * @param {Json} result
 */
function reportOf({ modelUsage, usage, session_id: session, total_cost_usd: costUsd }) {
  const models = isObject(modelUsage) ? Object.values(modelUsage).map(partOf) : [];
  const { tally, cautions } = tallyOfSound(models.length > 0 ? models : mainLoop(usage), "excludes", "model");
  const all = models.length > 0 ? cautions : [MAIN_LOOP_ONLY, ...cautions];
  return { tally, session, costUsd, cautions: all, total: countsOf(models), own: countsOf([partOf(usage)]) };
}

/** @param {Paste} paste */
export function read({ documents }) {
  const results = documents.filter((document) => document.type === "result" || "modelUsage" in document);
  if (results.length === 0) return [withoutShare(KIND, "The stream ends before its result line.")];
  return [readingOfRuns(KIND, withOwnHistory(results.map(reportOf)))];
}
