// Tells which tool wrote a paste, without loading the module that reads it.

import { isObject } from "../io/json.js";

/** @import { Catalog, Reading } from "../core/types.js" */
/** @import { Json } from "../io/json.js" */

/**
 * What a family's module is given.
 * @typedef {object} Paste
 * @property {Json[]} documents The JSON objects that the family claimed, in order.
 * @property {string} text The rest of the paste, cleaned, with its lines as they were.
 * @property {string} flat The same as one line, with single spaces and no box characters.
 * @property {Catalog} catalog
 */

/**
 * @typedef {object} Family
 * @property {() => Promise<{read: (paste: Paste) => Reading[]}>} load `read` may find nothing after all.
 * @property {(document: Json) => boolean} [claims] The first family to claim a JSON object gets it.
 * @property {RegExp} [marker] Looked for in the flat text.
 */

const CCUSAGE_REPORTS = ["daily", "weekly", "monthly", "session", "sessions", "blocks", "entries", "data"];
const CODEX_LOG_TYPES = ["session_meta", "event_msg", "response_item", "turn_context"];

/** @param {Json} document */
export const isSessionLog = (document) =>
  (CODEX_LOG_TYPES.includes(document.type) && isObject(document.payload)) ||
  (typeof document.type === "string" && ("sessionId" in document || "parentUuid" in document));

/** @param {Json} document */
export const isComparison = (document) =>
  typeof document.schema === "string" && document.schema.startsWith("refdist.comparison.v");

/**
 * The `usage` object of an API response or stream event, or the object itself.
 * @param {Json} document
 */
export const usageIn = (document) =>
  document.usage ?? document.message?.usage ?? document.response?.usage ?? document;

/** @param {Json} row */
const hasCcusageCounts = (row) => (row?.tokenCounts ?? row)?.inputTokens !== undefined;

/** @param {Json} rows */
const isCcusageReport = (rows) => Array.isArray(rows) && (rows.length === 0 || hasCcusageCounts(rows[0]));

/** @type {Family[]} */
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
  {
    load: () => import("../agents/claude-code/result.js"),
    claims: (document) =>
      isObject(document.modelUsage) ||
      (document.type === "result" && "usage" in document) ||
      (typeof document.type === "string" && "session_id" in document),
  },
  {
    load: () => import("../agents/codex/summary.js"),
    claims: (document) =>
      (typeof document.type === "string" && /^(?:thread|turn|item)\.\w+$/.test(document.type)) ||
      usageIn(document).cached_input_tokens !== undefined,
    marker: /Token usage: ?(?:total ?=|\S{1,12} total)/,
  },
  {
    load: () => import("./formats/api-usage.js"),
    claims: (document) => (usageIn(document).input_tokens ?? usageIn(document).prompt_tokens) !== undefined,
    marker: /\b(?:input|prompt)_tokens["']? ?[:=] ?\d/,
  },
  {
    load: () => import("./formats/ccusage-table.js"),
    marker:
      /Usage Report - |Input[ |]{1,3}Output[ |]|No (?:\w{1,12} )?usage data found|Code Session Usage - /,
  },
  {
    load: () => import("../agents/context-report.js"),
    marker: /Context Usage|(?:System ?prompt|System ?\/? ?tools|Messages|Free ?space)[ :|*]{1,6}\d/i,
  },
  {
    load: () => import("../agents/claude-code/summary.js"),
    marker: /\d[kmb]? ?input, ?\d|Total duration \(API\)|Prompt cache \(main\)|Current week \(all models\)/,
  },
  { load: () => import("../agents/copilot/summary.js"), marker: /Premium request|AI Credits|Tokens:? ?↑/i },
  { load: () => import("../agents/gemini/stats.js"), marker: /\bReqs\b|Stats For Nerds|Interaction Summary/ },
  { load: () => import("../agents/opencode/stats.js"), marker: /COST & TOKENS|Avg Cost\/Day/ },
  { load: () => import("./formats/anthropic-csv.js"), marker: /usage[_ ]input[_ ]tokens[_ ]/i },
  {
    load: () => import("./formats/replay-burn.js"),
    marker: /What your agents are consuming|% of the prompt served from cache/,
  },
];
