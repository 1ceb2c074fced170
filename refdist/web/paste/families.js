// Tells which tool wrote a paste, without loading the module that reads it.

import { entryOwners } from "../agents/lookup.js";
import { AGENTS } from "../agents/registry.js";
import { usageIn } from "../io/json.js";

/** @import { PasteFormat } from "../agents/contract.js" */
/** @import { Json } from "../io/json.js" */

const CCUSAGE_REPORTS = ["daily", "weekly", "monthly", "session", "sessions", "blocks", "entries", "data"];
const OF_AGENTS = AGENTS.flatMap(({ pasted }) => pasted);

/**
 * What an agent prints can quote its log's entries, and then has totals that say more than they do.
 * @param {Json} document
 */
export const isLogEntry = (document) =>
  entryOwners(document).some(({ pasted }) => pasted.every(({ claims }) => !claims?.(document)));

/** @param {Json} document */
export const isComparison = (document) =>
  typeof document.schema === "string" && document.schema.startsWith("refdist.comparison.v");

/** @param {Json} row */
const hasCcusageCounts = (row) => (row?.tokenCounts ?? row)?.inputTokens !== undefined;

/** @param {Json} rows */
const isCcusageReport = (rows) => Array.isArray(rows) && (rows.length === 0 || hasCcusageCounts(rows[0]));

/** @type {PasteFormat[]} */
export const FAMILIES = [
  {
    load: () => import("./formats/replay-context.js"),
    claims: (document) =>
      document.entries?.[0]?.Label !== undefined || document.schema === "replay.context.v1",
    marker: /tokens ?of ?content ?entered ?this ?context/,
  },
  {
    load: () => import("./formats/ccusage-json.js"),
    claims: (document) =>
      hasCcusageCounts(document.totals) || CCUSAGE_REPORTS.some((key) => isCcusageReport(document[key])),
  },
  // An agent's JSON holds usage objects, so its claim comes before the API's.
  ...OF_AGENTS.filter(({ claims }) => claims),
  {
    load: () => import("./formats/api-usage.js"),
    claims: (document) =>
      document.type === "message_delta" ||
      usageIn(document).input_tokens !== undefined ||
      usageIn(document).prompt_tokens !== undefined,
    marker: /\b(?:input|prompt)_tokens["']? ?[:=] ?\d/,
  },
  {
    load: () => import("./formats/ccusage-table.js"),
    marker: /Usage Report|Input[ |]{1,3}Output[ |]|No (?:\w{1,12} )?usage data found|Code Session Usage - /,
  },
  ...OF_AGENTS.filter(({ claims }) => !claims),
  { load: () => import("./formats/anthropic-csv.js"), marker: /usage[_ ]input[_ ]tokens[_ ]/i },
  {
    load: () => import("./formats/replay-burn.js"),
    marker: /What your agents are consuming|% of the prompt served from cache/,
  },
];
