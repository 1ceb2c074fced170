// The profile: one line for each metric that the reader has a figure for, led by one published row.

/** @import { Reading } from "../core/reading.js" */
/** @import { Catalog, Figure, Metric, Row } from "../core/types.js" */
/** @import { Pair } from "./matching.js" */
import { monthsSince } from "../core/age.js";
import { agentName } from "../core/catalog.js";
import { firstFigure, overallFigure } from "./matching.js";
import { FEW } from "./wording.js";

/**
 * @typedef {object} Line
 * @property {Metric} metric
 * @property {string} title With the lead row's pause, if it has one.
 * @property {Figure} local The lead's or, where no row fits the reader's figure, their overall one.
 * @property {Figure} [earlier] The same for the earlier period.
 * @property {Reading} from
 * @property {Pair} lead
 * @property {Pair[]} others The metric's other rows, those with a figure first.
 */

/**
 * @typedef {object} Choices
 * @property {string} [beside] A citation, or the name of an added set, whose rows lead where it has any.
 * @property {"topic" | "difference"} [order]
 * @property {boolean} [previous] Of two saved comparisons, the earlier is set alongside the later.
 */

/** @typedef {{text: string, meaning: string}} Mark A word or two on a line, explained once for all lines. */

const ONE_PERCENT = 0.01;

/**
 * @param {Pair[]} pairs
 * @param {Reading[]} readings In order of precedence.
 * @param {Choices} choices
 * @returns {Line[]}
 */
export function profileOf(pairs, readings, { beside, order }) {
  const lines = [...Map.groupBy(pairs, ({ metric }) => metric)].flatMap(([metric, own]) => {
    const [lead, ...others] = inLeadOrder(own, beside);
    const { local, from } = lead.local
      ? lead
      : (firstFigure(readings, (each) => overallFigure(each, metric.id)) ?? {});
    const title = lead.local && lead.row?.pause ? `${metric.title}, ${lead.row.pause}` : metric.title;
    return local && from ? [{ metric, title, local, from, lead, others }] : [];
  });
  return order === "difference"
    ? lines.sort((one, other) => apart(other.lead) - apart(one.lead) || 0)
    : lines;
}

/**
 * Orders a metric's rows by how well they fit the reader's agents, never by how near their values are.
 * @param {Pair[]} pairs Of one metric.
 * @param {string} [beside]
 */
function inLeadOrder(pairs, beside) {
  // With several agents in view, or an unknown one, a row about one agent might leave others out.
  const agents = new Set(pairs.flatMap(({ local }) => (local ? (local.agents ?? [undefined]) : [])));
  const keyed = pairs.map((pair) => {
    const { row, local } = pair;
    const isChosen = beside !== undefined && [row?.citation, row?.set].includes(beside);
    const isOwnAgent = agents.size === 1 && agents.has(row?.scope.agent ?? "");
    const isAboutOwn = agents.size > 0 && [...agents].every((agent) => row?.agents?.includes(agent ?? ""));
    return {
      pair,
      key: [
        !local,
        !isChosen,
        Boolean(row?.fromNotes),
        !isAboutOwn,
        row?.standing,
        !isOwnAgent,
        row?.rank,
      ].map(Number),
    };
  });
  keyed.sort((one, other) => one.key.map((step, at) => step - other.key[at]).find(Boolean) ?? 0);
  return keyed.map(({ pair }) => pair);
}

/**
 * The factor between the two figures, whichever is larger; 0 where there are not two.
 * @param {Pair} pair
 */
function apart({ metric, row, local }) {
  if (!row || !local) return 0;
  // A share of 0 counts as 1%. Its factor would be infinite, and always sort first.
  const [one, other] = [row, local].map(({ value }) => value || (metric.unit === "share" ? ONE_PERCENT : 0));
  return one === other ? 1 : Math.max(one / other, other / one);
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
  const changed = row && isRecounted(pair, row) ? row : undefined;
  const agent = changed?.scope.agent && agentName(catalog, changed.scope.agent);
  const marks = [
    agent &&
      (!changed.counting || Number(from?.agents?.length) > 1) && {
        text: `${agent} only`,
        meaning: `Both figures cover ${agent} alone.`,
      },
    changed?.counting && { text: "recounted", meaning: `${whose} is counted as that publication counts.` },
    local.statistic &&
      row?.statistic &&
      !row.over &&
      local.statistic !== row.statistic && {
        text: "different statistic",
        meaning: "The two are not the same kind of average, such as a median beside a mean.",
      },
    local.basis &&
      local.basis.count < FEW && {
        text: "small own sample",
        meaning: `${whose} rests on fewer than ${FEW} calls, turns or sessions.`,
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

/**
 * Whether the row's scope changed the reader's figure. A pause does too, but the line's title names it.
 * @param {Pair} pair
 * @param {Row} row
 */
function isRecounted({ local, from }, { metric, scope, counting }) {
  const overall = from && overallFigure(from, metric);
  if (!local || !overall || scope.idleSeconds || !(counting || scope.agent)) return false;
  return local.statistic === overall.statistic
    ? local.value !== overall.value
    : local.basis?.count !== overall.basis?.count;
}
