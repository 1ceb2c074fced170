// The way in for all pasted or dropped text.

import { formatNumber } from "../core/format.js";
import { clean } from "../io/clean.js";
import { findJson } from "../io/json.js";
import { flatten, inkIn } from "../io/wrapping.js";
import { FAMILIES, isComparison, isLogEntry } from "./families.js";
import { MAX_TEXT_BYTES } from "./limits.js";
import {
  blanked,
  documentsIn,
  splitOffDocument,
  splitOffEntries,
  startsWithLogDocument,
} from "./log-lines.js";
import { inTextOrder } from "./order.js";
import { withNamesAsWritten } from "./typed/as-written.js";
import { readTyped, readTypedAmongOutput, refusal } from "./typed/reader.js";

/** @import { Catalog } from "../core/types.js" */
/** @import { Reading } from "../core/reading.js" */
/** @import { Filter } from "../core/records.js" */
/** @import { PasteFormat } from "../agents/contract.js" */
/** @import { Found } from "./order.js" */
/** @import { Json } from "../io/json.js" */

const MAX_READINGS = 12;
/** Of text outside JSON. No tool's report has more, and they would be slow to search. */
const MAX_LINES = 300_000;
const DAMAGED_JSON = "Part of the JSON is cut off or damaged, and was not read. Copy the whole output.";
const ONLY_DECORATION = "This holds only a command or formatting. Paste the command's output too.";
const CCUSAGE_KEY = /"(?:daily|weekly|monthly|sessions?|blocks)": ?\[|"(?:totalTokens|cacheReadTokens)"/;

/**
 * The site's own files that hold figures under the metrics' names, but must not pass for typed ones.
 * @type {[pattern: RegExp, problem: string][]}
 */
const OWN_FILES = [
  [
    /refdist\.reference\.v/,
    "This is a document of published figures. `refdist update` adds one to the site.",
  ],
  [/refdist\.comparison\.v/, DAMAGED_JSON],
  [
    /metric\W{1,4}title\W{1,4}unit\W{1,4}local\W{1,4}localStatistic\W{1,4}verdict/,
    "This is a comparison's CSV download, which cannot be read back. Paste the JSON download instead.",
  ],
  [
    /metric\W{1,4}title\W{1,4}value\W{1,4}unit\W{1,4}statistic\W{1,4}population\W{1,4}citation/,
    "This is the site's table of published figures, not your own. For a saved comparison, paste its JSON download.",
  ],
];

/** @param {string} text */
function isTooLarge(text) {
  if (text.length * 3 <= MAX_TEXT_BYTES) return false;
  return text.length > MAX_TEXT_BYTES || new TextEncoder().encode(text).length > MAX_TEXT_BYTES;
}

/**
 * Hands each JSON document to the family that claims it. `rest` is the text without those
 * documents, so that what an agent said inside one is never taken for a tool's output.
 * @param {string} text
 */
function sortJson(text) {
  /** @type {Map<PasteFormat, Json[]>} */
  const claimed = new Map(FAMILIES.map((family) => [family, []]));
  /** @type {Json[]} */
  const comparisons = [];
  /** @type {Map<Json, number>} */
  const places = new Map();
  let ink = 0;
  let rest = "";
  let position = 0;
  let isDamaged = false;
  for (const { value, start, end } of findJson(text)) {
    isDamaged ||= value === undefined;
    const own = [];
    for (const document of documentsIn(value)) {
      if (isLogEntry(document)) return "logs";
      const family = FAMILIES.find(({ claims }) => claims?.(document));
      const owner = isComparison(document) ? comparisons : family && claimed.get(family);
      owner?.push(document);
      if (owner) own.push(document);
    }
    if (own.length === 0) continue;
    ink += inkIn(text.slice(position, start));
    for (const document of own) places.set(document, ink);
    rest += text.slice(position, start) + blanked(text.slice(start, end));
    position = end;
  }
  return { claimed, comparisons, places, isDamaged, rest: rest + text.slice(position) };
}

const loadComparisonReader = () => import("../compare/restore.js");

/** Patterns are compiled when they are first used, which would be a quarter of a first paste's time. */
const REHEARSAL = 'Cached share: 91%\n⛁ Some row: 1.2k tokens (3%)\n│ Total │ 1,200 │ $0.50 │\n{"a": 1}';

/**
 * Loads every format's module, so that a first paste waits for none. One that fails is left for `readText` to report.
 * @param {Catalog} catalog
 */
export async function preloadReaders(catalog) {
  await Promise.allSettled([loadComparisonReader(), ...FAMILIES.map((family) => family.load())]);
  await readText(REHEARSAL, { catalog });
}

/**
 * @param {Json[]} documents
 * @param {Catalog} catalog
 * @returns {Promise<Found[]>}
 */
async function readComparisons(documents, catalog) {
  if (documents.length === 0) return [];
  const { readComparison } = await loadComparisonReader();
  return documents
    .slice(0, MAX_READINGS + 1)
    .map((document) => ({ reading: readComparison(document, catalog), documents: [document] }));
}

/**
 * @param {string} text Cleaned.
 * @param {Catalog} catalog
 * @param {() => Reading[]} readAlone For text in which no tool's output is found.
 * @param {Filter} [filter]
 * @returns {Promise<Reading[] | "logs">}
 */
async function recognise(text, catalog, readAlone, filter) {
  const sorted = startsWithLogDocument(text) ? "logs" : sortJson(text);
  if (sorted === "logs") return sorted;
  const { claimed, comparisons, places, isDamaged, rest } = sorted;
  const ownFile = OWN_FILES.find(([pattern]) => pattern.test(rest));
  if (ownFile) return [refusal(ownFile[1])];

  if (rest.split(/\n+/, MAX_LINES + 1).length > MAX_LINES) {
    return [
      refusal(`This has more than ${formatNumber(MAX_LINES)} lines. Ask the tool for a shorter period.`),
    ];
  }

  const flat = flatten(rest);
  const byFamily = [...claimed]
    .filter(([family, documents]) => documents.length > 0 || family.marker?.test(flat))
    .map(async ([family, documents]) => {
      const readings = (await family.load()).read({ documents, text: rest, flat, catalog, filter });
      const isCut = isDamaged && documents.length > 0;
      return readings.map((reading) => ({
        reading: isCut ? { ...reading, problems: [...(reading.problems ?? []), DAMAGED_JSON] } : reading,
        marker: family.marker,
        documents,
      }));
    });
  const found = (await Promise.all([readComparisons(comparisons, catalog), ...byFamily])).flat();
  const isCutReport = isDamaged && CCUSAGE_KEY.test(rest);
  if (found.length === 0 && !isCutReport) return readAlone();
  if (found.length > MAX_READINGS) {
    return [refusal(`This holds more than ${MAX_READINGS} reports. Paste fewer at a time.`)];
  }
  const typed = readTypedAmongOutput(rest, catalog);
  // Typed JSON and fragments of usage objects are read even where they do not parse.
  const isUnread = isCutReport || (isDamaged && typed.length === 0 && !/(?:input|prompt)_tokens"/.test(rest));
  const isSaid = found.some(({ reading }) => reading.problems?.includes(DAMAGED_JSON));
  const others = [...typed, ...(isUnread && !isSaid ? [refusal(DAMAGED_JSON)] : [])];
  return inTextOrder([...found, ...others.map((reading) => ({ reading }))], places, flat);
}

/**
 * @param {string} text As it was given: cleaning could change what a log's entries hold.
 * @param {Catalog} catalog
 * @param {Filter} [filter]
 * @returns {Promise<Reading[]>} The log, and whatever stands around it.
 */
async function readAroundLog(text, catalog, filter) {
  const whole = { format: "logs", label: "Agent logs", figures: [], logText: text };
  const split = (startsWithLogDocument(text) && splitOffDocument(text)) || splitOffEntries(text);
  if (!split) return [whole];
  const rest = clean(split.rest);
  const typed = () => readTypedAmongOutput(rest, catalog).map(({ at, ...reading }) => reading);
  const others = await recognise(rest, catalog, typed, filter);
  if (others === "logs") return [whole];
  const log = { ...whole, logText: split.logText };
  const endsWithLog = !rest.split("\n")[text.trimEnd().split("\n").length - 1]?.trim();
  return endsWithLog ? [...others, log] : [log, ...others];
}

/**
 * One reading for each report in the text, in their order, and none for blank text. Never throws.
 * @param {string} text
 * @param {{catalog: Catalog, metric?: string, filter?: Filter}} page `metric` is the one that a bare number stands for.
 *   `filter` narrows the reports that have dates, which are those whose reading has an `extent`.
 * @returns {Promise<Reading[]>}
 */
export async function readText(text, { catalog, metric, filter }) {
  if (isTooLarge(text)) {
    return [
      refusal(`This is more than ${MAX_TEXT_BYTES / 2 ** 20} MB of text. Ask the tool for a shorter period.`),
    ];
  }
  try {
    const cleaned = clean(text);
    if (!cleaned.trim()) return text.trim() ? [refusal(ONLY_DECORATION)] : [];
    const found = await recognise(cleaned, catalog, () => [readTyped(cleaned, catalog, metric)], filter);
    const readings = found === "logs" ? await readAroundLog(text, catalog, filter) : found;
    return readings.map((reading) => withNamesAsWritten(reading, text));
  } catch {
    return [
      refusal("Part of this site could not be loaded, or failed. Check the connection and reload the page."),
    ];
  }
}
