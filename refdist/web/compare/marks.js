// A word or two on a line that qualifies it, explained once for all lines.

/** @import { Catalog, Figure, Row } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
import { monthsSince } from "../core/age.js";
import { agentName } from "../core/catalog.js";
import { figureAt } from "../core/reading.js";
import { overallFigure } from "./matching.js";
import { estimateInWords, FEW, isOutdated } from "./wording.js";

/** @typedef {{text: string, meaning: string, term?: string}} Mark A key explains `term`, where the text varies. */

const FEWEST_TO_SHARE_A_MARK = 4;

/** @param {Figure} figure A whole month is a total, not a sample. */
export const isThin = ({ basis }) => basis !== undefined && basis.of !== "month" && basis.count < FEW;

/**
 * @param {Mark[]} marks
 * @param {Mark[]} said
 */
export const except = (marks, said) => marks.filter(({ text }) => !said.some((mark) => mark.text === text));

/**
 * The marks that at least half of the lines bear. `extent` is "all 34 lines" or "17 of 34 lines".
 * @param {Mark[][]} byLine
 * @returns {(Mark & {extent: string})[]}
 */
export function commonMarks(byLine) {
  const total = byLine.length;
  return [...Map.groupBy(byLine.flat(), ({ text }) => text).values()]
    .filter(({ length }) => length >= Math.max(FEWEST_TO_SHARE_A_MARK, total / 2))
    .map(({ 0: mark, length }) => ({
      ...mark,
      extent: `${length === total ? "all" : `${length} of`} ${total} lines`,
    }));
}

/**
 * The rules by which any of these figures was counted again, as a sentence; empty if none was.
 * @param {Pair[]} pairs
 */
export function countingInWords(pairs) {
  const rules = pairs.flatMap((pair) =>
    pair.row?.counting && isRecounted(pair) ? pair.row.counting.split("; ") : [],
  );
  return rules.length ? `To match it, some figures are recounted: ${[...new Set(rules)].join("; ")}.` : "";
}

/**
 * What a reader must see beside a pair without opening it.
 * @param {Pair} pair
 * @param {Catalog} catalog
 * @param {Date} now
 */
export const marksOf = (pair, catalog, now) => [
  ...readersMarks(pair, catalog),
  ...publishedMarks(pair.row, catalog, now),
];

/**
 * @param {Pair} pair
 * @param {Catalog} catalog
 * @returns {Mark[]} Those that the reader's figure brings.
 */
export function readersMarks(pair, catalog) {
  const { row, local, from } = pair;
  if (!local) return [];
  const whose = from?.shared ? "Their figure" : "Your figure";
  const changed = row && isChanged(pair, row) ? row : undefined;
  const agent = changed?.scope.agent && agentName(catalog, changed.scope.agent);
  const marks = [
    agent &&
      (!isRecounted(pair) || Number(from?.agents?.length) > 1) && {
        text: `${agent} only`,
        meaning: `Both figures cover ${agent} alone.`,
      },
    isRecounted(pair) && {
      text: "recounted",
      meaning: `${whose} is counted again by the rules named for the study or the line, and by no others.`,
    },
    local.statistic &&
      row?.statistic &&
      !row.over &&
      local.statistic !== row.statistic && {
        text: "different statistic",
        meaning: "The two are not the same kind of average, such as a median beside a mean.",
      },
    local.estimate && {
      text: estimateInWords(local),
      term: "estimate",
      meaning:
        "Logs give a prompt's growth in tokens, but its parts only in bytes, so the growth is shared by bytes.",
    },
    local.unlike && {
      text: local.unlike,
      meaning:
        "The report divides a prompt otherwise than the publication, so the two parts are not the same.",
    },
    isOutdated(local) && {
      text: "older counting",
      meaning:
        "Saved by a release that ignored a prompt's size and kept tool definitions in every whole. The report itself would be counted anew.",
    },
    local.reported && {
      text: "as the agent reported it",
      meaning: `${whose} holds dollars that the log states, for calls without a list price.`,
    },
    isThin(local) && {
      text: "small own sample",
      meaning: `${whose} rests on fewer than ${FEW} calls, turns, sessions or days.`,
    },
  ];
  return marks.flatMap((mark) => mark || []);
}

/**
 * @param {Row | undefined} row
 * @param {Catalog} catalog
 * @param {Date} now
 * @returns {Mark[]}
 */
export function publishedMarks(row, { applicabilityMonths: limit }, now) {
  if (!row) return [];
  const marks = [
    row.fromNotes && {
      text: "from notes",
      meaning: "The published figure is known from third-party notes only.",
    },
    row.flags?.includes("our arithmetic") && {
      text: "our arithmetic",
      meaning: "Worked out by refdist from the publication's numbers.",
    },
    monthsSince(row.measuredAt, now) >= limit && {
      text: "old",
      meaning: `Measured ${limit} or more months ago. Agents have changed since, so the comparison is weaker.`,
    },
  ];
  return marks.flatMap((mark) => mark || []);
}

/** @param {Pair} pair */
const isRecounted = (pair) => Boolean(pair.row?.counting && isChanged(pair, pair.row) && !isAgentsOwn(pair));

/**
 * Whether the figure is simply that of the row's agent. A report gives those, and cannot follow a row's rules.
 * @param {Pair} pair
 */
export function isAgentsOwn({ metric, row, local, from }) {
  const agent = row?.scope.agent;
  return Boolean(agent && from && local && figureAt(from, metric.id, { agent })?.value === local.value);
}

/**
 * Whether the row's scope changed the reader's figure. A pause does too, but the line's title names it.
 * @param {Pair} pair
 * @param {Row} row
 */
function isChanged({ local, from }, { metric, scope, counting }) {
  const overall = from && overallFigure(from, metric);
  if (!local || !overall || scope.idleSeconds || !(counting || scope.agent)) return false;
  return local.statistic === overall.statistic
    ? local.value !== overall.value
    : local.basis?.count !== overall.basis?.count;
}
