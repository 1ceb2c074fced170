// `usage` objects from the Anthropic and OpenAI APIs. Both say `input_tokens`: Anthropic's excludes
// the cache, and OpenAI's includes it.

import { passesOf } from "../../agents/anthropic-usage.js";
import { exactCount, printedCount } from "../../core/counts.js";
import { counted } from "../../core/format.js";
import { notice } from "../../core/notice.js";
import { readingOf, tallyOfSound, withoutShare } from "../../core/tally.js";
import { usageIn } from "../../io/json.js";

/** @import { Reading } from "../../core/reading.js" */
/** @import { Tally } from "../../core/tally.js" */
/** @import { Paste } from "../../agents/contract.js" */
/** @import { Json } from "../../io/json.js" */

const instead = "Copy the whole `usage` object of a response.";
const ANTHROPIC = { format: "anthropic-usage", label: "Anthropic API usage", instead };
const OPENAI = { format: "openai-usage", label: "OpenAI API usage", instead };
const EITHER = { format: "api-usage", label: "API usage", instead };

const MEMBER = /\b(\w{1,30}_tokens)["']? ?[:=] ?(\d[\d_.]{0,20}(?:,\d{3}){0,4}|None|null)(?![\w.])/g;

/** @param {Json} usage */
const cachedDetail = (usage) => (usage.input_tokens_details ?? usage.prompt_tokens_details)?.cached_tokens;

/** @param {Json} usage */
const cacheReads = (usage) =>
  cachedDetail(usage) ??
  usage.cache_read_input_tokens ??
  usage.prompt_cache_hit_tokens ??
  usage.cached_tokens;

/**
 * Gateways add Anthropic's keys to OpenAI's object, so OpenAI's are looked for first.
 * @param {Json} usage
 */
function kindOf(usage) {
  if (cachedDetail(usage) !== undefined || usage.prompt_tokens !== undefined) return OPENAI;
  return usage.cache_read_input_tokens === undefined ? EITHER : ANTHROPIC;
}

/**
 * One usage for each call. A stream reports the same call at its start and again at its end.
 * @param {Json[]} documents
 * @returns {Json[]}
 */
function callsIn(documents) {
  const calls = new Map();
  let call;
  for (const document of documents) {
    const continues = document.type === "message_delta" && calls.has(call);
    if (!continues) call = (document.message ?? document.response ?? document).id ?? document;
    // In a delta, null keeps the earlier count.
    const given = Object.entries(usageIn(document)).filter(([, count]) => !continues || count !== null);
    const usage = { ...(continues && calls.get(call)), ...Object.fromEntries(given) };
    calls.set(call, document.type === "message_start" ? { ...usage, output_tokens: undefined } : usage);
  }
  return [...calls.values()];
}

/**
 * Members copied without their braces, or as Python or JavaScript prints them.
 * @param {string} flat
 * @returns {Json | undefined} Nothing if a member has two values, as several calls would give.
 */
function fragmentIn(flat) {
  // In an object that never closes, the last number may be cut short.
  const isCut = flat.lastIndexOf("{") > flat.lastIndexOf("}");
  const members = new Map();
  for (const { 0: whole, 1: key, 2: digits, index } of flat.matchAll(MEMBER)) {
    const isLast = index + whole.length >= flat.trimEnd().length;
    const count = /^\d/.test(digits) ? (printedCount(digits)?.value ?? Number.NaN) : null;
    const value = isCut && isLast ? Number.NaN : count;
    if (members.has(key) && members.get(key) !== value && /^(?:input|prompt|cache)/.test(key))
      return undefined;
    members.set(key, value);
  }
  const usage = Object.fromEntries(members);
  const hasDetails = members.has("cached_tokens") && flat.includes("_tokens_details");
  return hasDetails ? { ...usage, input_tokens_details: usage } : usage;
}

/**
 * Gateways mix the two APIs' names, so the counts outrank the names where they can tell.
 * @param {Json} usage
 * @param {Tally["convention"]} byName
 * @returns {Tally["convention"] | "neither" | "either"}
 */
function conventionOf(usage, byName) {
  if (cachedDetail(usage) !== undefined && !usage.cache_read_input_tokens) return "includes";
  const input = usage.prompt_tokens ?? usage.input_tokens;
  const cache = cacheReads(usage) + (usage.cache_creation_input_tokens ?? 0);
  if (cache === 0) return "either";
  if (cache > input) return "excludes";
  if (!exactCount(usage.total_tokens)) return byName;
  const output = usage.completion_tokens ?? usage.output_tokens;
  const beyondInput = usage.total_tokens - input - (output ?? 0);
  if (beyondInput === 0) return "includes";
  if (beyondInput === cache) return "excludes";
  return byName === "includes" && beyondInput < cache ? byName : "neither";
}

/**
 * @param {typeof EITHER} kind
 * @param {Json[]} calls
 * @returns {Reading}
 */
function readCalls(kind, calls) {
  const withCache = calls.filter((usage) => (cacheReads(usage) ?? null) !== null);
  if (kind === EITHER || withCache.length === 0) {
    return withoutShare(kind, "There is no count of cached tokens here.");
  }
  const byName = kind === OPENAI ? "includes" : "excludes";
  const found = new Set(withCache.map((usage) => conventionOf(usage, byName)));
  found.delete("either");
  if (found.size > 1 || found.has("neither")) {
    return withoutShare(kind, "The counts and their totals leave open whether input includes the cache.");
  }
  const convention = found.has("includes") ? "includes" : found.has("excludes") ? "excludes" : byName;
  const parts = calls.flatMap(passesOf).map((usage) => ({
    input: exactCount(usage.prompt_tokens ?? usage.input_tokens),
    read: exactCount(cacheReads(usage)),
    output: exactCount(usage.completion_tokens ?? usage.output_tokens),
    // Anthropic sends null for no writes; a copy that lacks the key lacks part of the divisor.
    ...(convention === "excludes" && {
      written: exactCount(usage.cache_creation_input_tokens === null ? 0 : usage.cache_creation_input_tokens),
    }),
  }));
  const { tally, count, cautions } = tallyOfSound(parts, convention, "call");
  return readingOf(kind, tally, {
    totals: { calls: count },
    basis: { count, of: "call" },
    cautions: [...(calls.length === 1 || count === 1 ? [notice("oneCall")] : []), ...cautions],
    workings: [
      ...(convention === byName
        ? []
        : ["The counts fit only that, though their names suggest the opposite."]),
      ...(count > 1 ? [`The counts of ${counted(count, "call")} are added up.`] : []),
    ],
  });
}

/** @param {Paste} paste */
export function read({ documents, flat }) {
  // What is left of a cut-off result or log is not one call's usage.
  const isRemnant = documents.length === 0 && /"(?:session_?id|cached_input_tokens)"/i.test(flat);
  if (isRemnant || flat.includes('"modelUsage"')) {
    return [withoutShare({ ...EITHER, instead: "Copy all of it." }, "This output is cut off or damaged.")];
  }
  const calls = documents.length > 0 ? callsIn(documents) : [fragmentIn(flat)];
  if (!calls[0]) return [withoutShare(EITHER, "The fragments of several calls cannot be told apart.")];
  return [ANTHROPIC, OPENAI, EITHER].flatMap((kind) => {
    const own = calls.filter((usage) => kindOf(usage) === kind);
    const at = documents.findLast((document) => kindOf(usageIn(document)) === kind);
    return own.length > 0 ? [{ ...readCalls(kind, own), at }] : [];
  });
}
