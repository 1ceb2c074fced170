// Gemini CLI's `/stats` and `/stats model`. Whether "Input Tokens" includes the cache has changed
// twice, and only the "Savings Highlight" line shows which holds.

import { COUNT, printedCount } from "../../core/counts.js";
import { notice } from "../../core/notice.js";
import { readingOfRuns } from "../../core/runs.js";
import { cachedShare, ofSessions, printedShare, tallyOf, withoutShare, withShare } from "../../core/tally.js";
import { unwrapBoxes } from "../../io/wrapping.js";

/** @import { Reading } from "../../core/reading.js" */
/** @import { Tally } from "../../core/tally.js" */
/** @import { Report } from "../../core/runs.js" */
/** @import { Paste } from "../contract.js" */

/** @typedef {Report & {otherwise?: Reading}} Table `otherwise` is what it gives without a tally. */

const KIND = {
  format: "gemini-stats",
  label: "Gemini CLI /stats",
  agent: "gemini",
  instead: "Run `/stats model` in Gemini CLI, and copy all of it.",
};
const NO_CACHE = "This report has no count of cached tokens.";
const SAVINGS = new RegExp(String.raw`Savings Highlight: ${COUNT} \((\d{1,3}[.,]\d)%\)`);
const MAX_LINES = 200;
const TABLE_START = /\bReqs\b|Stats For Nerds|^[\s│|]{0,20}Metric\s/;
const SESSION_ID = /Session ID:\s{1,40}([\da-f-]{36})/;
const NO_THOUGHTS =
  "This table's output leaves out thoughts, so prompt tokens per output token may be overstated. `/stats model` lists them.";
/** @type {Table} */
const WITHOUT_CACHE = { tally: undefined, otherwise: withoutShare(KIND, NO_CACHE) };

/**
 * @param {Tally | undefined} tally
 * @param {[number, number] | undefined} range
 */
function gives(tally, [low, high] = [1, 0]) {
  const share = tally && cachedShare(tally);
  return share !== undefined && "figure" in share && share.figure.value >= low && share.figure.value <= high;
}

/**
 * The counts in each model's row, or none for a damaged one. Rows for a model's roles repeat it.
 * @param {string[]} lines Below the header.
 * @param {number} width How many counts a row has.
 */
function modelRows(lines, width) {
  const rows = [];
  for (const line of lines.filter((text) => !text.startsWith("↳"))) {
    const words = line.split(" ");
    const first = words.findIndex((word) => /^\d/.test(word));
    // The end of a long model name may have a line of its own; any other line ends the table.
    if (first < 0 && words.length === 1) continue;
    if (first < 0 || first > 2 || words[first - 1]?.endsWith(":")) break;
    const counts = words.slice(first).map((word) => printedCount(word));
    rows.push(counts.length === width && counts.every(Boolean) ? counts : []);
  }
  return rows;
}

/**
 * @param {string[]} lines From the header on.
 * @returns {Table}
 */
function readSession([header, ...lines]) {
  const hasReads = header.includes("Cache Reads");
  const rows = header.includes("Input Tokens") ? modelRows(lines, hasReads ? 4 : 3) : [];
  const [, saved, percent] = SAVINGS.exec(lines.join(" ")) ?? [];
  if (!hasReads && !saved) return WITHOUT_CACHE;
  const parts = rows.map((row, index) => ({
    input: row[1],
    read: hasReads ? row[2] : printedCount(index === 0 ? saved : "0"),
    output: row.at(-1),
  }));
  const calls = rows.reduce((sum, [requests]) => sum + (requests?.value ?? 0), 0);
  const cautions = [NO_THOUGHTS];

  if (!saved) {
    const mustExclude = parts.some(({ input, read }) => input && read && read.value > input.value);
    const reason = mustExclude
      ? "Cache reads exceed input, so input cannot hold them."
      : "There is no “Savings Highlight” line, which marks the versions whose input excludes the cache.";
    return {
      tally: tallyOf(parts, mustExclude ? "excludes" : "includes"),
      calls,
      cautions,
      workings: [reason],
    };
  }
  const printed = printedShare(percent);
  const tallies = [tallyOf(parts, "excludes"), tallyOf(parts, "includes")];
  const tally = (hasReads ? tallies : tallies.reverse()).find((candidate) =>
    gives(candidate, printed?.range),
  );
  if (tally || !printed)
    return { tally, calls, cautions, workings: [`That agrees with the printed ${percent}%.`] };
  const workings = [
    `Cached share: printed as ${percent}%. The rows in the paste do not give it, so they are not used.`,
  ];
  return {
    tally,
    otherwise: withShare(KIND, printed, { basis: ofSessions(1), cautions: [notice("oneSession")], workings }),
  };
}

/**
 * Models are columns here. A later section on roles repeats the labels, so the first of each counts.
 * @param {string[]} lines
 * @returns {Table}
 */
function readModels(lines) {
  /** @param {string} label */
  const row = (label) =>
    lines
      .find((line) => new RegExp(`^(?:↳ )?${label} \\d`).test(line))
      ?.replace(/^\D+| \([\d.,]{1,6}%\)/g, "")
      .split(" ")
      .map((word) => printedCount(word));
  const [input, prompt, output, thoughts] = ["Input", "Prompt", "Output", "Thoughts"].map(row);
  const reads = row("(?:Cache Reads|Cached)");
  if (!reads) return WITHOUT_CACHE;
  const inputs = input ?? prompt;
  const parts = reads.map((read, model) => ({
    read,
    input: inputs?.[model],
    output: output?.[model],
    reasoning: thoughts?.[model],
  }));
  const tally = inputs?.length === reads.length ? tallyOf(parts, input ? "excludes" : "includes") : undefined;
  return { tally };
}

/** @param {string[]} lines From a table's start to the next one's. */
function readTable(lines) {
  const table = lines
    .slice(0, MAX_LINES)
    .join("\n")
    .split("╰")[0]
    .split("\n")
    .map((line) => line.replace(/[\s|\u2500-\u257f]+/g, " ").trim())
    .filter((line) => /\w/.test(line));
  return table[0]?.includes("Reqs") ? readSession(table) : readModels(table);
}

/** @param {Paste} paste */
export function read({ text, flat }) {
  if (!/Input ?Tokens|Stats For Nerds|Interaction Summary|Model Usage|↳ ?Cache/.test(flat)) return [];
  const lines = unwrapBoxes(text);
  const headed = lines.flatMap((line, index) => (TABLE_START.test(line) ? [index] : []));
  const starts = headed.length > 0 ? headed : [0];
  const tables = starts.flatMap((start, index) => {
    const table = readTable(lines.slice(start, starts[index + 1]));
    const above = lines.slice(starts[index - 1] ?? 0, start).join("\n");
    return table === WITHOUT_CACHE ? [] : [{ ...table, session: SESSION_ID.exec(above)?.[1] }];
  });
  const otherwise = tables.some(({ tally }) => tally)
    ? undefined
    : (tables.at(-1) ?? WITHOUT_CACHE).otherwise;
  return [otherwise ?? readingOfRuns(KIND, tables)];
}
