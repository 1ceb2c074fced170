// The profile as text for a terminal. A published figure and its population are wrapped together, never cut.

/** @import { Comparison } from "./comparison.js" */
/** @import { Entry } from "./outline.js" */
/** @import { Line } from "./profile.js" */
import { counted } from "../core/format.js";
import { changeOf, shortValue } from "./cells.js";
import { CLOSING, headOf, keyOf } from "./heading.js";
import { countingInWords } from "./marks.js";
import { entryOf, findings, topics } from "./outline.js";
import { spreadInWords } from "./sentence.js";
import { DIFFERS } from "./wording.js";

const INDENT = "    ";
const ONE_SIDED = "Percentiles on one side of the median give a position, but still no spread.";

/**
 * @param {Comparison} comparison
 * @param {{width?: number, all?: boolean}} [layout] Without a width, each row is one line, for a script to search.
 *   With `all`, every row of those metrics is printed, not only each metric's lead.
 */
export function toPlainText(comparison, { width, all = false } = {}) {
  const { measured, catalog } = comparison;
  const { about, study, common, cautions } = headOf(comparison, "your", true);
  const withOthers = (/** @type {Line} */ line) => [
    entryOf(line, comparison),
    ...comparison.pairs
      .filter((pair) => pair === line.lead && !pair.local)
      .concat(line.others, line.otherSizes)
      .map((pair) => entryOf(line, comparison, pair)),
  ];
  const [leading, rest] = [findings(comparison), topics(comparison, all ? withOthers : undefined)];
  const entries = [...leading, ...rest].flatMap((section) => section.entries);
  const widths = columnWidths(entries.map(headCells));
  const differing = entries.filter(({ verdict }) => verdict === "differs");
  const unmeasured = catalog.metrics.length - measured.size;

  const prose = (/** @type {string[]} */ texts) => texts.flatMap((text) => wrapped(text, width));
  const section = (
    /** @type {import("./outline.js").Section} */ { heading, table = [], entries, note = "" },
  ) => [
    ...prose([heading]),
    ...aligned(table, width),
    ...entries.flatMap((entry) => laidOut(entry, widths, width)),
    ...wrapped(note, width, "  "),
  ];
  const blocks = [
    prose([about]),
    prose([study.join(" "), ...common]),
    ...leading.map(section),
    prose(cautions),
    ...rest.map(section),
    prose([
      differing.length ? `differs: With no spread, ${DIFFERS}.` : "",
      differing.some(({ position }) => position) ? ONE_SIDED : "",
      ...keyOf(entries, comparison, "your"),
      unmeasured ? `${counted(unmeasured, "metric")} unmeasured.` : "",
      CLOSING,
    ]),
  ];
  return `${blocks
    .filter((block) => block.length)
    .map((block) => block.join("\n"))
    .join("\n\n")
    .replaceAll("\u00a0", " ")}\n`;
}

/** @param {string[][]} rows */
const columnWidths = (rows) =>
  (rows[0] ?? []).map((_, at) => rows.reduce((most, row) => Math.max(most, row[at].length), 0));

/** @param {Entry} entry */
const headCells = ({ title, local, difference, verdict }) =>
  [title, local, difference, verdict].map(printable);

/**
 * @param {string[][]} table
 * @param {number} [width]
 */
function aligned(table, width) {
  const [widest, ...widths] = columnWidths(table);
  return table.flatMap(([label, ...cells]) =>
    labelled(printable(label), widest, cells.map((cell, at) => cell.padStart(widths[at])).join("  "), width),
  );
}

/**
 * Figures after their label or, where that is too long, below it.
 * @param {string} label
 * @param {number} widest Of all the labels.
 * @param {string} figures
 */
function labelled(label, widest, figures, width = Number.POSITIVE_INFINITY) {
  const room = Math.min(widest, width - figures.length - 4);
  const rows =
    label.length <= room
      ? [`  ${label.padEnd(room)}  ${figures}`]
      : [...wrapped(label, width, "  "), " ".repeat(Math.max(0, room + 4)) + figures];
  return rows.map((row) => row.trimEnd());
}

/** @param {Entry} entry A terminal has no strip to show what the figure is within, or outside. */
function placeOf({ position, pair: { metric, verdict } }) {
  const show = (/** @type {number} */ value) => shortValue(value, metric.unit, verdict.extraDigits);
  const spread = verdict.place && spreadInWords(verdict.place, show);
  return [position && `position ${position}`, spread ? `spread ${spread.ranks}: ${spread.ends}` : ""];
}

/**
 * @param {Entry} entry
 * @param {number[]} widths Of the head's cells.
 * @param {number} [width]
 */
function laidOut(entry, [widest, ...widths], width) {
  const [title, ...cells] = headCells(entry);
  const figures = cells
    .map((cell, at) => (at < cells.length - 1 ? cell.padStart(widths[at]) : cell.padEnd(widths[at])))
    .join("  ");
  const marks = entry.marks.map(({ text }) => ` ${unbroken(`[${text}]`)}`).join("");
  // The heading names the study's rules only.
  const isOtherwise = !entry.line.inStudy && countingInWords([entry.pair]);
  const rules = isOtherwise && `counted: ${entry.pair.row?.counting}`;
  const beside = [entry.beside, ...placeOf(entry).map(unbroken), rules].filter(Boolean).join("; ") + marks;
  // The reader's figure is named again, so that the earlier one is not taken for the publication's.
  const { ownNow, ownStatistic } = changeOf(entry.pair);
  const here = [entry.local, ownNow && ownStatistic && entry.pair.local?.statistic, "here"].filter(Boolean);
  const since = entry.since && `${here.join(" ")}, ${entry.since}`;
  const whole = `  ${title.padEnd(widest)}  ${figures}  ${printable(beside)}${since && `; ${since}`}`;
  if (!width || whole.length <= width) return [whole];
  return [
    ...labelled(title, widest, figures, width),
    ...[beside, since].flatMap((text) => wrapped(text, width, INDENT)),
  ];
}

/** @param {string} text It is wrapped as one word, and printed with plain spaces. */
const unbroken = (text) => text.replaceAll(" ", "\u00a0");

/** @param {string} text A terminal would act on control characters, or hide what follows them. */
const printable = (text) => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, " ");

/**
 * @param {string} text
 * @param {number} [width]
 */
function wrapped(text, width = Number.POSITIVE_INFINITY, indent = "") {
  /** @type {string[]} */
  const lines = [];
  for (const word of printable(text).split(" ").filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(indent + word);
  }
  return lines;
}
