// Tells a table of calls by its headings. columns.json has their spellings, the preferred one first.

import { isJsonLine, splitCells } from "../../io/cells.js";
import { isObject } from "../../io/json.js";
import COLUMNS from "./columns.json" with { type: "json" };

/** @typedef {keyof typeof COLUMNS} Column */
/** @typedef {{column: Column, rank: number}} Heading */

/** @type {Column[]} */
export const PROMPTS = ["prompt", "uncached", "usuallyPrompt", "input"];
/** @type {Column[]} */
export const COUNTS = [...PROMPTS, "output", "cached", "written"];
/** @type {Column[]} */
const LABELS = ["time", "date", "session", "model", "user"];
const SEPARATORS = [",", ";", "\t", "|", "^", "~", "\x1f"];
const LINES_SEARCHED = 30;
/** As in an API's `usage` object, which is read as a report. */
const API_CACHE_KEY =
  /^cache(_read|_creation|d)_input_tokens$|^(\w+_details\.)?cached_tokens$|^prompt_cache_hit/;
const TABLE_KEY = /^(uncached_|cache_(read|write)_tokens|gen_ai)/;

/** @param {string} heading */
const lettersOf = (heading) =>
  heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\(utc\)|[^a-z\d]/g, "");

const HEADINGS = new Map(
  Object.entries(COLUMNS).flatMap(([column, spellings]) =>
    spellings.map((spelling, rank) => [lettersOf(spelling), /** @type {Heading} */ ({ column, rank })]),
  ),
);

/** @param {string} name */
export const headingNamed = (name) => HEADINGS.get(lettersOf(name));

/**
 * One that lacks a required column counts too, so that the reader can be told which.
 * @param {string[]} names
 */
function areOfCalls(names) {
  const columns = new Set(names.flatMap((name) => headingNamed(name)?.column ?? []));
  if (columns.has("ofReport")) return false;
  if (!names.some((name) => /token/i.test(name) && headingNamed(name))) return false;
  return columns.size >= (COUNTS.some((column) => columns.has(column)) ? 2 : 3);
}

/**
 * @param {string} line
 * @returns {{separator: string, names: string[]} | undefined} Nothing unless it heads a table of calls.
 */
export function headingsIn(line) {
  if (!/token/i.test(line)) return undefined;
  return SEPARATORS.map((separator) => ({ separator, names: splitCells(line, separator) })).find(
    ({ names }) => areOfCalls(names),
  );
}

/**
 * @param {string} line
 * @returns {[string, string][] | undefined} The plain values of a JSON object, or else nothing.
 */
export function membersIn(line) {
  try {
    const row = JSON.parse(line);
    if (!isObject(row)) return undefined;
    for (const [key, inner] of Object.entries(row))
      if (isObject(inner) && /cach|tokens_details$/i.test(key))
        for (const name in inner) row[`${key}.${name}`] = inner[name];
    return Object.entries(row)
      .filter(([, value]) => typeof value !== "object")
      .map(([name, value]) => [name, String(value).trim()]);
  } catch {
    return undefined;
  }
}

/** @param {string[]} lines */
function areJsonRows(lines) {
  const rows = lines.map(membersIn).filter((members) => members !== undefined);
  const names = rows.flat().map(([name]) => name);
  if (!areOfCalls(names)) return false;
  const has = (/** @type {Column[]} */ columns) =>
    names.some((name) => columns.some((column) => headingNamed(name)?.column === column));
  if (names.some((name) => TABLE_KEY.test(name))) return true;
  const isUsage = names.some((name) => API_CACHE_KEY.test(name));
  return isUsage ? rows.length > 1 && has(LABELS) : rows.length > 1 || has(LABELS);
}

/** @param {string} head The start of a file or a paste. A title may stand above the headings. */
export function startsTable(head) {
  if (!/token/i.test(head)) return false;
  const lines = head.split(/[\r\n]+/, LINES_SEARCHED);
  const first = lines.find((line) => isJsonLine(line) || headingsIn(line));
  return first !== undefined && (!isJsonLine(first) || areJsonRows(lines));
}
