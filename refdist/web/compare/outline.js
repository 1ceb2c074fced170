// The profile as sections of ready texts. The terminal, the summary, Markdown and the image only lay it out.

/** @import { Comparison } from "./comparison.js" */
/** @import { Pair } from "./matching.js" */
/** @import { Line } from "./profile.js" */
/** @import { Division } from "./prompts.js" */
import { formatNumber } from "../core/format.js";
import { cellsOf, changeInWords, changeOf, rounded, shortValue } from "./cells.js";
import { except, marksOf } from "./marks.js";
import { LEFT_OUT, NOT_MEASURED, noRowFits, titleOf } from "./wording.js";

/** @typedef {ReturnType<typeof entryOf>} Entry */

/**
 * @typedef {object} Section
 * @property {string} heading
 * @property {string[][]} [table] Its first row names the columns. The first column is words, the others figures.
 * @property {number[]} [shares] Of the rows after the first, where they divide a whole.
 * @property {string} [gist] The table in a sentence.
 * @property {string} [brief] Stands for heading and gist where they do not fit.
 * @property {string} [note] Never left out: it has the population of a table's published figures.
 * @property {Division} [division] What the table is of, for drawing its bars.
 * @property {Entry[]} entries
 */

/**
 * One figure of the reader's and what it stands beside. `beside` is one text, so that no layout can part a
 * published figure from its population and citation.
 * @param {Line} line
 * @param {Comparison} comparison
 * @param {Pair} [pair] Another of the line's rows than its lead.
 */
export function entryOf(line, { catalog, now, commonMarks }, pair) {
  const shown = pair ?? line.lead;
  const { metric, row, verdict } = shown;
  const cells = cellsOf(shown);
  const entry = {
    line,
    pair: shown,
    title: pair ? titleOf(pair) : line.title,
    local: cells.local,
    since: changeInWords(cells),
    beside: row ? `beside ${cells.published} ${cells.across} (${cells.publication})` : cells.across,
    difference: cells.difference,
    verdict: /** @type {string} */ (verdict.word),
    position: cells.position,
    marks: except(marksOf(shown, catalog, now), commonMarks),
  };
  if (pair || shown.local) return entry;
  const own = { local: shortValue(line.local.value, metric.unit), since: changeInWords(changeOf(line)) };
  return { ...entry, ...own, beside: noRowFits(line.local), verdict: "", marks: [] };
}

/** @param {Entry["marks"]} marks */
const inBrackets = (marks) => (marks.length ? ` [${marks.map(({ text }) => text).join(", ")}]` : "");

/** @param {Comparison} comparison None, if the bars of the prompt already show them all. */
export const largestDifferences = ({ differences, inBars }) =>
  differences.every(({ lead }) => inBars.includes(lead)) ? [] : differences;

/**
 * "Calls per turn: 12 beside 6 median across …: 2×, P75 to P90 [old]".
 * @param {Entry} entry
 */
export function inWords({ title, local, since, beside, difference, position, marks }) {
  const own = `${title}: ${local}${since && ` (${since})`}`;
  const marked = inBrackets(marks);
  if (!difference) return `${own}. ${beside}${marked}`;
  return `${own} ${beside}: ${[difference, position].filter(Boolean).join(", ")}${marked}`;
}

/**
 * What the profile leads with.
 * @param {Comparison} comparison
 * @returns {Section[]}
 */
export function findings(comparison) {
  const { lines, monthly, uncached, divisions } = comparison;
  const differences = largestDifferences(comparison);
  const entries = (/** @type {(Line | undefined)[]} */ some) =>
    some.flatMap((line) => (line ? entryOf(line, comparison) : []));
  // Among so few lines, picking some out would only say them twice.
  const isLong = lines.length > 3;
  const isSaid = differences.some((line) => line === monthly);
  /** @type {Section[]} */
  const sections = [
    { heading: "Largest differences", entries: entries(isLong ? differences : []), note: LEFT_OUT },
    { heading: "A month, beside other developers", entries: entries(isLong && !isSaid ? [monthly] : []) },
    {
      heading: "Where the uncached tokens went",
      ...uncachedTable(comparison),
      entries: entries([uncached?.resent]),
    },
    { heading: "What changed", ...changedTable(comparison), entries: [] },
    ...divisions.map((division) => divisionSection(division, comparison)),
  ];
  return sections.filter(({ table, entries }) => table || entries.length);
}

/**
 * Every line: the study's by topic, then those that it lacks.
 * @param {Comparison} comparison
 * @param {(line: Line) => Entry[]} [entriesFor]
 * @returns {Section[]}
 */
export function topics(comparison, entriesFor = (line) => [entryOf(line, comparison)]) {
  const { lines, study, order } = comparison;
  const isOwn = (/** @type {Line} */ line) => !study || line.inStudy;
  const own = Map.groupBy(lines.filter(isOwn), ({ metric }) =>
    order === "difference" ? "By difference" : metric.group,
  );
  return [
    ...own.set(
      `Not in ${study?.name}`,
      lines.filter((line) => !isOwn(line)),
    ),
  ]
    .map(([heading, some]) => ({ heading, entries: some.flatMap(entriesFor) }))
    .filter(({ entries }) => entries.length);
}

/** @param {string} label */
const lowered = (label) => label[0].toLowerCase() + label.slice(1);

/** @param {number} share */
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);

/** @param {Comparison} comparison */
function uncachedTable({ uncached }) {
  if (!uncached) return undefined;
  const { total, parts, earlier } = uncached;
  const gone = earlier?.parts.filter(({ key }) => !parts.some((part) => part.key === key)) ?? [];
  const shareBefore = (/** @type {string} */ key) => earlier?.parts.find((part) => part.key === key)?.share;
  const rows = [
    ...parts.map(({ key, label, share, calls, costUsd }) => [
      label,
      percent(share),
      calls ? formatNumber(calls) : "",
      costUsd === undefined ? "" : shortValue(costUsd, "usd"),
      earlier ? percent(shareBefore(key) ?? 0) : "",
    ]),
    ...gone.map(({ label, share }) => [label, percent(0), "", "", percent(share)]),
  ];
  const before = earlier ? ` (earlier ${rounded(earlier.total)})` : "";
  const columns = [`Of ${rounded(total)} tokens${before}`, "Share", "Calls", "Cost", "Earlier"];
  const gist = rows.map(([label, share]) => `${share} ${lowered(label)}`);
  return {
    table: [columns, ...rows].map((row) => row.filter((_, at) => rows.some((each) => each[at]))),
    shares: parts.map(({ share }) => share),
    gist: `of ${rounded(total)}, ${gist.join("; ")}.`,
  };
}

/**
 * @param {Division} division
 * @param {Comparison} comparison
 * @returns {Section}
 */
function divisionSection(division, { commonMarks, earlier }) {
  const { parts, remainder, whole, finding } = division;
  const [own, theirs] = [division.marks.own, division.marks.theirs].map((marks) =>
    except(marks, commonMarks),
  );
  const [{ across, publication }] = parts;
  const source = `${across} (${publication})${inBrackets(theirs)}.`;
  const way = `${division.way}${earlier ? ", in the later period" : ""}`;
  const here = own.length > 0 && `Here: ${own.map(({ text }) => text).join(", ")}.`;
  const inGist = (/** @type {typeof parts} */ some) =>
    some
      .map(
        (part) =>
          `${lowered(part.label)} ${part.local || `${NOT_MEASURED},`} beside ${part.published}${inBrackets(part.marks)}`,
      )
      .join("; ") + [`, ${source}`, here].filter(Boolean).join(" ");
  return {
    heading: `What the prompts were made of, ${way}`,
    table: [
      ["Part", "Here", "Published", "Difference"],
      ...parts.map((part) => [
        part.label + inBrackets(part.marks),
        part.local || NOT_MEASURED,
        part.published,
        part.difference,
      ]),
      [remainder.label, remainder.local, remainder.published, ""],
    ],
    gist: [inGist(parts), !across.includes(String(division.row.size)) && whole].filter(Boolean).join(" "),
    brief: `Of the prompts, ${way}: ${inGist([division.largestPart])}`,
    note: [finding, whole, here, `Published: ${source}`].filter(Boolean).join(" "),
    division,
    entries: [],
  };
}

/** @param {Comparison} comparison */
function changedTable({ changed }) {
  if (!changed) return undefined;
  const { terms, result, models } = changed;
  /** @param {string} sign @param {typeof result} term */
  const row = (sign, { label, earlier, now, change }) => [
    sign + (sign ? lowered(label) : label),
    earlier,
    now,
    change,
  ];
  const factors = terms.map(({ label, change }) => `${lowered(label)} ${change}`);
  return {
    table: [
      ["In default counting", "Earlier", "Later", "Change"],
      ...terms.map((term, at) => row(at ? "× " : "", term)),
      row(terms.length ? "= " : "", result),
      ...models.map(({ model, earlier, now }) => [`of which ${model}`, earlier, now, ""]),
    ],
    gist: `${[`${lowered(result.label)} ${result.now} (${changeInWords(result)})`, ...factors].join("; ")}.`,
  };
}
