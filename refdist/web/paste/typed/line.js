// One line of typed text, taken apart into "name value" pairs or into a table's cells.

import { separatorOf, splitCells } from "../../io/cells.js";
import { isBlank } from "../quantity.js";
import { unitInHeading } from "../unit-words.js";
import { looksNumeric } from "./statement.js";

/** @import { Row } from "./from-table.js" */

const MAX_NAME_WORDS = 12;
const BULLET = /^(?:> ?)*(?:[-*+•‣◦–] +(?:\[[ x]\] )?|\d{1,3}[.)] +)(?=[\p{L}"'_])|^> (?=\p{L})/u;
const NAME_AND_SIGN = /^([^\d:=,;|│\t→][^:=,;|│\t→]{0,120}?)(?::=|=>|->|[:=→])(.*)$/;
const NAME_AND_NUMBER =
  /^([^\d,;|│\t][^,;|│\t]{0,120}?)(?: is| [-–—])? ((?:about |around |roughly |approx\.? |ca\. |usd ?|us)?(?:[~≈∼<>≤≥+$€£] ?|[−-]){0,2}\.?\d.*)$/i;
const BETWEEN_PAIRS =
  /(?<=\d ?[%a-z×]{0,8})(?:[,;] ?(?:and )?| and )(?=\p{L}[^,;\d]{2,80}[\s:=][~≈$]?\.?\d)/iu;
/** A name may start with "min" or "avg", but here those end the value before it. */
const NEXT_NAME_AND_SIGN = / (?!min |(?:avg|average|mean|median) \p{Lu})(?=\p{L}[\p{L}_ -]{2,60}[:=])/gu;

/** @param {string} text */
const unquoted = (text) => text.trim().replace(/^["'“‘](.*)["'”’]$/, "$1");

/**
 * @param {string} line
 * @param {(name: string) => boolean} isMetric
 * @returns {{name: string, text: string} | undefined}
 */
function readPair(line, isMetric) {
  const plain = line.replace(/\s+/g, " ").replace(/ (?:#|\/\/) .*| ?[,;]$/g, "");
  const matches = [NAME_AND_SIGN, NAME_AND_NUMBER].map((pattern) => pattern.exec(plain));
  const match = matches.find((found) => found && isMetric(found[1])) ?? matches.find(Boolean);
  if (match && isMetric(match[1])) return { name: unquoted(match[1]), text: unquoted(match[2]) };
  // A name may hold a number itself, and a value may be a word.
  const words = plain.split(" ");
  for (let length = Math.min(words.length - 1, MAX_NAME_WORDS); length > 0; length--) {
    const [name, text] = [words.slice(0, length).join(" "), words.slice(length).join(" ")];
    const isValue = looksNumeric(text) || (!match && length === words.length - 1 && !separatorOf(plain));
    if (isValue && !/[,;|│]/.test(name + text[0]) && !isMetric(plain) && isMetric(name))
      return { name, text };
    // "60 model calls per session"
    if (looksNumeric(name) && !/[,;|│]$/.test(name) && length <= 2 && isMetric(text))
      return { name: text, text: name };
  }
  // "about 95%" is a value without a name.
  if (match) return looksNumeric(plain) ? undefined : { name: unquoted(match[1]), text: unquoted(match[2]) };
  if (separatorOf(plain) || isMetric(plain)) return undefined;
  for (let length = Math.min(words.length - 1, MAX_NAME_WORDS); length > 0; length--) {
    const [name, text] = [words.slice(0, length).join(" "), words.slice(length).join(" ")];
    if (isMetric(name)) return { name, text };
  }
  return undefined;
}

/**
 * "cachedShare=0.99 historyShare=0.06" has only a space between its pairs.
 * @param {string} text
 * @param {(name: string) => boolean} isMetric
 */
function splitAtNames(text, isMetric) {
  const parts = [];
  let start = 0;
  for (const { index } of text.matchAll(NEXT_NAME_AND_SIGN)) {
    const [name] = text.slice(index + 1, index + 64).split(/[:=]/);
    const before = text.slice(start, index);
    const isKey = /^\w+$/.test(name) && text[index + 1 + name.length] === "=";
    if (!/[:=][^:=]*\d[^:=]*$/.test(before.slice(-80)) || !(isKey || isMetric(name))) continue;
    parts.push(before);
    start = index + 1;
  }
  return [...parts, text.slice(start)];
}

/**
 * @param {string} line
 * @param {Row | undefined} header
 * @param {(name: string) => boolean} isMetric
 * @returns {{pairs: {name: string, text: string}[]} | {cells: string[], separator?: string}}
 */
export function splitLine(line, header, isMetric) {
  const trimmed = line.trim().replace(BULLET, "");
  // A spreadsheet's header may leave the names' column without a heading.
  const isHeading = !header && /^\t[^\t\d]+$/.test(line) && !isMetric(trimmed) && unitInHeading(trimmed);
  if (isHeading) return { cells: ["", trimmed], separator: "\t" };
  const inherited = header?.separator && line.includes(header.separator) ? header.separator : undefined;
  const separator = inherited ?? separatorOf(trimmed);
  const aligned = trimmed.split(/ {2,}/);
  const isAligned = aligned.length > 1 && (header ? header.separator === "  " : !/\d/.test(trimmed));
  const hasHole = aligned.length > 2 && isBlank(aligned[1]) && isMetric(aligned[0]);
  if ((isAligned || hasHole) && !/[|│\t;]/.test(trimmed) && !/[:=,]( |$)/.test(trimmed)) {
    return { cells: aligned, separator: "  " };
  }
  if (!separator || separator === "," || separator === ";") {
    const pairs = trimmed
      .split(BETWEEN_PAIRS)
      .flatMap((part) => splitAtNames(part, isMetric))
      .map((part) => readPair(part, isMetric));
    if (pairs.every((pair) => pair !== undefined) && (!inherited || isMetric(pairs[0].name)))
      return { pairs };
  }
  // With no header to say otherwise, the comma in "28,8 %" belongs to the number.
  const isOneValue = separator === "," && looksNumeric(trimmed) && !inherited;
  if (!separator || (isOneValue && !splitCells(trimmed, ",").some(isMetric))) {
    return { cells: [unquoted(trimmed)] };
  }
  // A leading tab is an empty cell, so the line is split untrimmed.
  const cells = splitCells(separator === "\t" ? line : trimmed, separator);
  const isFramed = /[|│]/.test(separator) && trimmed.startsWith(separator);
  return {
    cells: isFramed ? cells.slice(1, trimmed.endsWith(separator) ? -1 : undefined) : cells,
    separator,
  };
}
