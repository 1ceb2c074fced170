// Reads the tools' reports and the typed figures in some text.

import { hasCode, notice } from "../core/notice.js";
import { clean } from "../io/clean.js";
import { blanked, documentsIn, findJson } from "../io/json.js";
import { flatten, inkIn } from "../io/wrapping.js";
import { FAMILIES, isComparison } from "./families.js";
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
const DAMAGED_JSON = notice("damagedJson");
/** What a Windows code page, or UTF-16 without a byte order mark, leaves when read as UTF-8. */
const NOT_UTF8 = /[\ufffd\0]/;
const CCUSAGE_KEY = /"(?:daily|weekly|monthly|sessions?|blocks)": ?\[|"(?:totalTokens|cacheReadTokens)"/;

/**
 * The site's own files that hold figures under the metrics' names, but must not pass for typed ones.
 * @type {[RegExp, import("../core/notice.js").Code][]}
 */
const OWN_FILES = [
  [/refdist\.reference\.v/, "referenceDocument"],
  [/refdist\.comparison\.v/, "damagedJson"],
  [/metric\W{1,4}title\W{1,4}unit\W{1,4}local\W{1,4}localStatistic\W{1,4}verdict/, "comparisonCsv"],
  [
    /metric\W{1,4}title\W{1,4}value\W{1,4}unit\W{1,4}statistic\W{1,4}population\W{1,4}citation/,
    "referenceCsv",
  ],
];

const notLoaded = () => refusal(notice("readerNotLoaded"));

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
  const offsets = new Map();
  let ink = 0;
  let rest = "";
  let position = 0;
  let isDamaged = false;
  for (const { value, start, end } of findJson(text)) {
    isDamaged ||= value === undefined;
    const own = [];
    for (const document of documentsIn(value)) {
      const family = FAMILIES.find(({ claims }) => claims?.(document));
      const owner = isComparison(document) ? comparisons : family && claimed.get(family);
      owner?.push(document);
      if (owner) own.push(document);
    }
    if (own.length === 0) continue;
    ink += inkIn(text.slice(position, start));
    for (const document of own) offsets.set(document, ink);
    rest += text.slice(position, start) + blanked(text.slice(start, end));
    position = end;
  }
  return { claimed, comparisons, offsets, isDamaged, rest: rest + text.slice(position) };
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
  const { readComparison } = await loadComparisonReader().catch(() => ({ readComparison: notLoaded }));
  return documents
    .slice(0, MAX_READINGS + 1)
    .map((document) => ({ reading: readComparison(document, catalog), documents: [document] }));
}

/**
 * @param {string} text Cleaned.
 * @param {Catalog} catalog
 * @param {() => Reading[]} readAlone For text in which no tool's output is found.
 * @param {Filter} [filter]
 * @returns {Promise<Reading[]>}
 */
async function recognise(text, catalog, readAlone, filter) {
  const { claimed, comparisons, offsets, isDamaged, rest } = sortJson(text);
  const ownFile = OWN_FILES.find(([pattern]) => pattern.test(rest));
  if (ownFile) return [refusal(notice(ownFile[1]))];

  if (rest.split(/\n+/, MAX_LINES + 1).length > MAX_LINES) {
    return [refusal(notice("tooManyLines", { limit: MAX_LINES }))];
  }

  const flat = flatten(rest);
  const byFamily = [...claimed]
    .filter(([family, documents]) => documents.length > 0 || family.marker?.test(flat))
    .map(async ([family, documents]) => {
      const { read } = await family.load().catch(() => ({ read: () => [notLoaded()] }));
      const readings = read({ documents, text: rest, flat, catalog, filter });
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
    return [refusal(notice("tooManyReports", { limit: MAX_READINGS }))];
  }
  const typed = readTypedAmongOutput(rest, catalog);
  // Typed JSON and fragments of usage objects are read even where they do not parse.
  const isUnread = isCutReport || (isDamaged && typed.length === 0 && !/(?:input|prompt)_tokens"/.test(rest));
  const isSaid = found.some(({ reading }) =>
    reading.problems?.some((problem) => hasCode(problem, "damagedJson")),
  );
  const others = [...typed, ...(isUnread && !isSaid ? [refusal(DAMAGED_JSON)] : [])];
  return inTextOrder([...found, ...others.map((reading) => ({ reading }))], offsets, flat);
}

/**
 * One reading for each report in the text, in their order, and none for blank text.
 * @param {string} text Without any log: `identify` takes that out.
 * @param {{catalog: Catalog, metric?: string, filter?: Filter, besideLog?: boolean}} context
 *   `metric` is the one that a bare number stands for. `filter` narrows the reports that have dates, which
 *   are those whose reading has an `extent`. What stood beside a log is passed over unless it names a metric.
 * @returns {Promise<Reading[]>}
 */
export async function readText(text, { catalog, metric, filter, besideLog }) {
  const cleaned = clean(text);
  if (!cleaned.trim()) return text.trim() && !besideLog ? [refusal(notice("onlyDecoration"))] : [];
  const typed = () =>
    besideLog
      ? readTypedAmongOutput(cleaned, catalog).map(({ at, ...reading }) => reading)
      : [readTyped(cleaned, catalog, metric)];
  const readings = await recognise(cleaned, catalog, typed, filter);
  if (NOT_UTF8.test(text))
    readings.find(({ problems }) => problems?.length)?.problems?.push(notice("notUtf8"));
  return readings.map((reading) => withNamesAsWritten(reading, text));
}
