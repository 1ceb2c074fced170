// The profile: one line for each metric that the reader has a figure for, led by one published row.

/** @import { Reading } from "../core/reading.js" */
/** @import { Catalog, Figure, Metric, Row } from "../core/types.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Pair, Periods } from "./matching.js" */
import { figureAt } from "../core/reading.js";
import { commonMarks, countingInWords, except, isThin, marksOf } from "./marks.js";
import { firstFigure, overallFigure, sortedBy, standing } from "./matching.js";
import { chooseStudy, readersAgent } from "./study.js";
import { verdictOf } from "./verdict.js";
import { titleOf } from "./wording.js";

/**
 * @typedef {object} Line
 * @property {Metric} metric
 * @property {string} title With the lead row's pause or size of prompt, if it has one.
 * @property {Figure} local The lead's or, where no row fits the reader's figure, their overall one.
 * @property {Figure} [earlier] The same for the earlier period.
 * @property {Periods} [periods]
 * @property {Reading} from
 * @property {Pair} lead
 * @property {Pair[]} others The metric's other rows, those with a figure first, less those of other agents.
 * @property {Pair[]} otherSizes Of a publication's sizes of prompt, all but one are here, not among `others`.
 * @property {boolean} inStudy
 * @property {Mark[]} marks Less those that the heading gives for most lines.
 */

/**
 * @typedef {object} Choices
 * @property {string} [beside] A study's id or name, a citation, or the name of an added set.
 * @property {string} [study] The id of the one that a saved comparison stood beside. `beside` goes before it.
 * @property {string} [agent] The one that the reader says they use. It holds for figures that do not say.
 * @property {"topic" | "difference"} [order]
 * @property {boolean} [previous] Of two saved comparisons, the earlier is set alongside the later.
 */

/** @typedef {{beside?: string, agent?: string, inStudy: (row: Row) => boolean}} Leaning What makes a row lead. */

const ONE_PERCENT = 0.01;
const DIFFERENCES_SHOWN = 3;
const MONTHLY = ["costPerMonth", "tokensPerMonth"];

/**
 * @param {Catalog} catalog
 * @param {Pair[]} pairs
 * @param {Reading[]} readings In order of precedence.
 * @param {Choices & {now: Date}} choices
 */
export function profileOf(catalog, pairs, readings, { beside, study, order, now, agent: named }) {
  const giving = readings.filter((reading) => pairs.some(({ from }) => from === reading));
  const agent = readersAgent(giving.length ? giving : readings, named);
  // Choices outlive their input, but a saved study must not hold for logs that are added later.
  const saved = ["comparison", "example"].includes(giving[0]?.format) ? study : undefined;
  const { offered, chosen } = chooseStudy(catalog, pairs, { beside, agent, saved });
  const bare = linesOf(catalog, pairs, readings, { beside, agent, inStudy: (row) => !!chosen?.holds(row) });
  const marks = bare.map(({ lead }) => marksOf(lead, catalog, now));
  const common = commonMarks(marks);
  /** @type {Line[]} */
  const lines = bare.map((line, at) => ({
    ...line,
    marks: except(marks[at], common),
  }));
  const byDifference = lines.toSorted((one, other) => apart(other.lead) - apart(one.lead) || 0);
  const ofStudy = byDifference.filter(({ inStudy }) => inStudy);
  return {
    /** The reader's, named or not. `agent` is the one that they named. */
    mainAgent: agent,
    study: chosen && {
      id: chosen.id,
      name: chosen.name,
      sentence: chosen.sentence,
      why: chosen.why,
      counting: countingInWords(ofStudy.map(({ lead }) => lead)),
      /** Whether `beside` chose it. */
      asked: chosen.asked,
    },
    studies: offered,
    lines: order === "difference" ? byDifference : lines,
    commonMarks: common,
    differences: ofStudy
      .filter(({ lead, local }) => !lead.row?.unrepeatable && !isThin(local))
      .slice(0, DIFFERENCES_SHOWN),
    monthly: MONTHLY.map((id) =>
      lines.find(({ metric, lead }) => metric.id === id && lead.local && lead.row?.over),
    ).find(Boolean),
  };
}

/**
 * @param {Catalog} catalog
 * @param {Pair[]} pairs
 * @param {Reading[]} readings
 * @param {Leaning} leaning
 * @returns {Omit<Line, "marks">[]}
 */
function linesOf(catalog, pairs, readings, leaning) {
  const parts = new Set(catalog.mappings.flatMap(({ buckets, rest }) => [Object.keys(buckets), rest].flat()));
  const divider = dividerOfPrompt(
    pairs.filter(({ metric, local }) => local && parts.has(metric.id)),
    leaning,
  );
  return [...Map.groupBy(pairs, ({ metric }) => metric)].flatMap(([metric, own]) => {
    const isPart = parts.has(metric.id);
    const otherSizes = otherSizesOf(own, readings, catalog);
    const kept = own.filter((pair) => !otherSizes.includes(pair));
    const ordered = inLeadOrder(kept, isPart ? { ...leaning, beside: divider } : leaning);
    const [best] = ordered;
    // Another publication divides the same prompt again, so its parts would count tokens twice.
    if (isPart && best.row && best.from && best.row.citation !== divider) {
      if (figureAt(best.from, metric.id, { row: best.row.id })) return [];
      // A figure that the reader typed keeps its line, and that row is inside it.
      ordered.unshift({ metric, row: best.row, verdict: verdictOf(best.row, undefined, metric.unit) });
    }
    const [lead, ...rest] = ordered;
    const { local, from } = lead.local
      ? lead
      : (firstFigure(readings, (each) => overallFigure(each, metric.id)) ?? {});
    if (!local || !from) return [];
    const row = lead.local && lead.row;
    const title = titleOf(lead.local ? lead : { metric });
    const others = rest.filter((pair) => pair.local || !pair.row?.scope.agent || isOfReader(pair.row, local));
    return [
      { metric, title, local, from, lead, others, otherSizes, inStudy: Boolean(row && leaning.inStudy(row)) },
    ];
  });
}

/**
 * @param {Pair[]} pairs Of one metric.
 * @param {Reading[]} readings
 * @param {Catalog} catalog
 */
function otherSizesOf(pairs, readings, catalog) {
  const sized = pairs.filter(({ row }) => row?.size);
  return [...Map.groupBy(sized, ({ row }) => row?.citation).values()].flatMap((own) => {
    const [lead] = sortedBy(own, (pair) => [...standing(pair, readings, catalog), pair.row?.rank ?? 0]);
    return own.filter(({ row }) => row?.size !== lead.row?.size);
  });
}

/**
 * @param {Row} row
 * @param {Figure} local
 */
const isOfReader = ({ scope }, { agents }) => agents?.includes(scope.agent ?? "") ?? true;

/**
 * The one publication beside which the parts of a prompt stand: the study's, or else the one with most of them.
 * @param {Pair[]} pairs Those of the parts that have a figure.
 * @param {Leaning} leaning
 */
function dividerOfPrompt(pairs, { beside, inStudy }) {
  const rows = pairs.flatMap(({ row }) => row ?? []);
  const partsIn = (/** @type {string} */ citation) =>
    new Set(rows.filter((row) => row.citation === citation).map(({ metric }) => metric)).size;
  return sortedBy(rows, (row) => [
    row.citation !== beside,
    !inStudy(row),
    -partsIn(row.citation),
    row.rank,
  ]).at(0)?.citation;
}

/**
 * Orders a metric's rows by how well they fit the reader, never by how near their values are.
 * @param {Pair[]} pairs Of one metric.
 * @param {Leaning} leaning
 */
function inLeadOrder(pairs, { beside, agent, inStudy }) {
  return sortedBy(pairs, ({ row, local }) => {
    if (!row) return [];
    const { scope } = row;
    return [
      !local,
      row.citation !== beside,
      !inStudy(row),
      Boolean(row.fromNotes),
      !agent || scope.agent !== agent,
      Boolean(scope.agent),
      !inStudy(row) && !row.agents?.includes(agent ?? ""),
      row.rank,
    ];
  });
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
