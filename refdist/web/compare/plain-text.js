// The profile as text for a terminal. A published figure and its population are wrapped together, never cut.

/** @import { Comparison } from "./comparison.js" */
/** @import { Pair } from "./matching.js" */
/** @import { Line } from "./profile.js" */
import { counted } from "../core/format.js";
import { cellsOf, changeInWords, changeOf, shortValue } from "./cells.js";
import { CLOSING, headOf, keyOf } from "./heading.js";
import { marksOf } from "./profile.js";
import { spreadInWords } from "./sentence.js";
import { NO_ROW_FITS } from "./wording.js";

const INDENT = "    ";

/**
 * @param {Comparison} comparison
 * @param {{width?: number, all?: boolean}} [layout] Without a width, each row is one line, for a script to search.
 *   With `all`, every row of those metrics is printed, not only each metric's lead.
 */
export function toPlainText(comparison, { width, all = false } = {}) {
  const { lines, catalog } = comparison;
  const { about, cautions } = headOf(comparison);
  const pairsOf = (/** @type {Line} */ { lead, others }) =>
    all ? [lead, ...others] : lead.local ? [lead] : [];
  const entriesOf = (/** @type {Line} */ line) => [
    ...(line.lead.local ? [] : [aloneEntryOf(line)]),
    ...pairsOf(line).map((pair) => entryOf(pair, comparison)),
  ];
  const groups = [...Map.groupBy(lines, ({ metric }) => metric.group)].map(([group, own]) => ({
    group,
    entries: own.flatMap(entriesOf),
  }));
  const heads = groups.flatMap(({ entries }) => entries.map(({ head }) => head));
  const widths = (heads[0] ?? []).map((_, at) =>
    heads.reduce((most, head) => Math.max(most, head[at].length), 0),
  );
  const unmeasured = catalog.metrics.length - lines.length;

  const blocks = [
    [about, ...cautions.map((caution) => `Caution: ${caution}`)].flatMap((text) => wrapped(text, width)),
    ...groups.map(({ group, entries }) => [
      ...wrapped(group, width),
      ...entries.flatMap((entry) => laidOut(entry, widths, width)),
    ]),
    [
      ...keyOf(lines.flatMap(pairsOf), comparison),
      unmeasured ? `${counted(unmeasured, "metric")} unmeasured.` : "",
      CLOSING,
    ].flatMap((text) => wrapped(text, width)),
  ];
  return `${blocks
    .filter((block) => block.length)
    .map((block) => block.join("\n"))
    .join("\n\n")}\n`;
}

/**
 * The reader's figure is named again, so that the earlier one is not taken for the publication's.
 * @param {{local: string, earlier: string, change: string}} cells
 */
const sinceOf = (cells) => cells.earlier && `${cells.local} here, ${changeInWords(cells)}`;

/** @param {Pair} pair A terminal has no strip to show what the figure is within, or outside. */
function spreadOf({ metric, verdict: { place, extraDigits } }) {
  if (!place) return "";
  const { ranks, ends } = spreadInWords(place, (value) => shortValue(value, metric.unit, extraDigits));
  return `; ${ranks}: ${ends}`;
}

/**
 * @param {Pair} pair
 * @param {Comparison} comparison
 */
function entryOf(pair, { catalog, now }) {
  const { metric, row, verdict } = pair;
  const cells = cellsOf(pair);
  const marks = marksOf(pair, catalog, now).map(({ text }) => ` [${text}]`);
  const title = row?.pause ? `${metric.title}, ${row.pause}` : metric.title;
  const published = row ? `beside ${cells.published} ${cells.across} (${cells.publication})` : cells.across;
  return {
    head: [title, cells.local, cells.difference, verdict.word].map(printable),
    rest: published + spreadOf(pair) + marks.join(""),
    since: sinceOf(cells),
  };
}

/** @param {Line} line One whose figure stands beside no row. */
function aloneEntryOf(line) {
  const local = shortValue(line.local.value, line.metric.unit);
  return {
    head: [printable(line.title), local, "", ""],
    rest: NO_ROW_FITS,
    since: sinceOf({ local, ...changeOf(line) }),
  };
}

/**
 * @param {ReturnType<typeof entryOf>} entry
 * @param {number[]} widths Of the head's cells.
 * @param {number} [width]
 */
function laidOut({ head: [title, ...cells], rest, since }, [widest, ...widths], width) {
  const figures = cells
    .map((cell, at) => (at < cells.length - 1 ? cell.padStart(widths[at]) : cell.padEnd(widths[at])))
    .join("  ");
  const whole = `  ${title.padEnd(widest)}  ${figures}  ${printable(rest)}${since && `; ${since}`}`;
  if (!width || whole.length <= width) return [whole];
  const room = Math.min(widest, width - figures.length - 4);
  const head =
    title.length <= room
      ? [`  ${title.padEnd(room)}  ${figures}`]
      : [...wrapped(title, width, "  "), " ".repeat(Math.max(0, room + 4)) + figures];
  return [
    ...head.map((line) => line.trimEnd()),
    ...[rest, since].flatMap((text) => wrapped(text, width, INDENT)),
  ];
}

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
