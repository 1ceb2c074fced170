// Finds an agent's log in text and takes it out, so that what stands around it is read too.

import { documentAdopters, documentOwners } from "../agents/lookup.js";
import { separatorOf, splitCells } from "../io/cells.js";
import { clean } from "../io/clean.js";
import { blanked, documentsIn, findJson, isObject } from "../io/json.js";
import { FAMILIES, isComparison, isLogEntry } from "../paste/families.js";

/** @import { Json } from "../io/json.js" */
/** @typedef {{log: string, rest: string}} Split The rest keeps its line numbers. */

const HEAD_LENGTH = 16_384;
const MAX_LINES_ABOVE = 200;
const ENTRY_KEYS = ["type", "kind", "timestamp", "$set"];
const PIECE_OF_AN_ENTRY = /^\s*\{"|":.{0,2000}":/;

/** @param {string} text */
const startsWithLogDocument = (text) => documentOwners(text.slice(0, HEAD_LENGTH)).length > 0;

/** @param {Json} document */
const isReport = (document) => isComparison(document) || FAMILIES.some(({ claims }) => claims?.(document));

/**
 * @param {string} text
 * @param {(document: Json) => boolean} test
 */
function holdsJson(text, test) {
  for (const { value } of findJson(text)) if (documentsIn(value).some(test)) return true;
  return false;
}

/** @param {string} text */
export const holdsReport = (text) => holdsJson(text, isReport);

/** @param {string} text */
export function holdsLog(text) {
  const cleaned = clean(text);
  return startsWithLogDocument(cleaned) || holdsJson(cleaned, isLogEntry);
}

/**
 * Whether a line that no agent owns is the log's all the same: a damaged entry, or one of an unknown kind.
 * @param {string} line
 * @param {boolean} isAmongEntries
 */
function belongsToLog(line, isAmongEntries) {
  if (!PIECE_OF_AN_ENTRY.test(line)) return false;
  try {
    return documentsIn(JSON.parse(line)).some(
      (document) => !isReport(document) && (isAmongEntries || ENTRY_KEYS.some((key) => key in document)),
    );
  } catch {
    return true;
  }
}

/**
 * @param {string} text
 * @returns {Split | undefined}
 */
function splitOffEntries(text) {
  /** @type {string[]} */
  const log = [];
  let rest = "";
  let position = 0;
  /** @type {(end: number, isAmongEntries: boolean) => void} */
  const sortUpTo = (end, isAmongEntries) => {
    rest += text.slice(position, end).replace(/[^\n]+/g, (line) => {
      if (!belongsToLog(line, isAmongEntries)) return line;
      log.push(line);
      return "";
    });
  };
  for (const { value, start, end } of findJson(text)) {
    const documents = documentsIn(value);
    if (!documents.some(isLogEntry)) continue;
    sortUpTo(start, position > 0);
    const source = text.slice(start, end);
    if (isObject(value)) log.push(source.replace(/[\r\n]/g, ""));
    else for (const document of documents) log.push(JSON.stringify(document));
    rest += blanked(source);
    position = end;
  }
  if (position === 0) return undefined;
  sortUpTo(text.length, false);
  return { log: `${log.join("\n")}\n`, rest };
}

/**
 * A table in JSON Lines.
 * @param {string} text
 * @returns {Split | undefined}
 */
function splitOffRows(text) {
  const lines = text.split("\n");
  const isRow = lines.map((line) => /^\s*\{"/.test(line.replaceAll(" ", "")) && !holdsJson(line, isLogEntry));
  const kept = (/** @type {boolean} */ wanted) =>
    lines.map((line, at) => (isRow[at] === wanted ? line : "")).join("\n");
  const log = kept(true);
  return documentAdopters(log).length ? { log, rest: kept(false) } : undefined;
}

/**
 * A log that is one JSON document, or a table.
 * @param {string} text
 * @returns {Split | undefined}
 */
function splitOffDocument(text) {
  const rows = splitOffRows(text);
  if (rows) return rows;
  for (const { value, start, end } of findJson(text)) {
    const log = text.slice(start, end);
    if (value === undefined) return undefined;
    if (startsWithLogDocument(log))
      return { log, rest: text.slice(0, start) + blanked(log) + text.slice(end) };
  }
  const lines = text.split("\n");
  const first = lines.slice(0, MAX_LINES_ABOVE).findIndex(startsWithLogDocument);
  const separator = first >= 0 && separatorOf(lines[first]);
  if (!separator) return undefined;
  const width = splitCells(lines[first], separator).length;
  const last = lines.findLastIndex(
    (line) => !line.includes('":') && splitCells(line, separator).length > width / 2,
  );
  return {
    // Blank lines keep the numbers that a message gives.
    log: "\n".repeat(first) + lines.slice(first, last + 1).join("\n"),
    rest: lines.map((line, index) => (index < first || index > last ? line : "")).join("\n"),
  };
}

/**
 * @param {string} text As it was given: cleaning could change what a log's entries hold.
 * @returns {{logs: string[], rest: string}} Each log is as one file. What cannot be taken out is left whole.
 */
export function splitOffLogs(text) {
  const logs = [];
  let rest = text;
  while (holdsLog(rest)) {
    const split = (startsWithLogDocument(rest) && splitOffDocument(rest)) || splitOffEntries(rest);
    if (!split || split.rest === rest) return { logs: [...logs, rest], rest: "" };
    logs.push(split.log);
    rest = split.rest;
  }
  return { logs, rest };
}
