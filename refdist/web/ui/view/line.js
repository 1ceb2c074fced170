// One line of a profile, which opens to its sentence and the metric's other rows.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Pair } from "../../compare/matching.js" */
/** @import { Mark } from "../../compare/marks.js" */
/** @import { Line } from "../../compare/profile.js" */
/** @import { LabelledAxis } from "../../compare/strip.js" */
/** @import { Metric } from "../../core/types.js" */
import { cellsOf, shortValue } from "../../compare/cells.js";
import { except, publishedMarks, readersMarks } from "../../compare/marks.js";
import { sentenceParts } from "../../compare/sentence.js";
import { axisOf } from "../../compare/strip.js";
import { publishedNotes, remarks, sizeOf } from "../../compare/wording.js";
import { applicabilityNote, monthsSince, spellAge } from "../../core/age.js";
import { agentName } from "../../core/catalog.js";
import { counted } from "../../core/format.js";
import { distribution } from "./distribution.js";
import { flags, html } from "./elements.js";
import { NAMED_RANKS } from "./marks.js";
import { address, fold } from "./prose.js";
import { strip } from "./strip.js";
import { namesIn, WHOSE } from "./whose.js";

/**
 * @param {Line} line
 * @param {Comparison} comparison
 */
export function lineOf(line, comparison) {
  const { metric, title, local, earlier, periods, lead, others, otherSizes } = line;
  const axis = axisOf(line);
  const shown = lead.local ? lead : { ...lead, local, earlier, periods };
  const content = () => [
    ...explained(lead, comparison),
    otherSizes.length > 0 &&
      html(
        "p",
        { class: "rd-explained" },
        html("a", { href: pageOf(metric) }, `${counted(otherSizes.length, "other size")} of prompt`),
      ),
    others.length > 0 &&
      html("h4", {}, `${counted(others.length, "other published figure")}, on the same scale`),
    ...others.map((pair) =>
      fold(
        `row ${pair.row?.id}`,
        cells(captionOf(pair, comparison), pair, axis, comparison),
        () => explained(pair, comparison),
        attributesOf(pair),
      ),
    ),
  ];
  const attributes = { ...attributesOf(lead), "data-metric": metric.id };
  return fold(`line ${metric.id}`, cells(title, shown, axis, comparison, true), content, attributes);
}

/**
 * The reader's figure is measured as each row defines it, so each row says how it was measured.
 * @param {Pair} pair
 * @param {Comparison} comparison
 */
function captionOf({ row, local }, { whose }) {
  const taken = local && [WHOSE[whose].column, local.statistic];
  return [...(taken ?? []), row?.pause, sizeOf({ row, local })].filter(Boolean).join(", ");
}

/** @param {Pair} pair */
const attributesOf = ({ row, verdict }) => ({
  class: "rd-fold rd-line",
  "data-id": row?.id,
  "data-verdict": verdict.word,
});

/**
 * @param {string} title
 * @param {Pair} pair
 * @param {LabelledAxis} axis
 * @param {Comparison} comparison
 * @param {boolean} [isLead]
 */
function cells(title, pair, axis, comparison, isLead = false) {
  const { catalog, now } = comparison;
  const said = isLead ? comparison.commonMarks : [];
  const {
    local,
    earlier,
    change,
    ownNow,
    ownStatistic,
    published,
    across,
    publication,
    difference,
    position,
  } = cellsOf(pair);
  const names = local && namesIn(comparison);
  const head = (/** @type {string} */ text) => html("span", { class: "rd-unseen" }, `${text} `);
  const uncommon = (/** @type {Mark[]} */ marks) => flags(except(marks, said));
  const own = uncommon(readersMarks(pair, catalog));
  // With two periods, the columns may hold a median while a mean is compared.
  const compared = ownNow && ownStatistic && pair.local?.statistic;
  const cell = (/** @type {string} */ name, /** @type {(Node | string)[]} */ ...content) =>
    html("span", { class: `rd-${name}` }, ...content, " ");
  return [
    cell("name", compared && isLead ? `${title}, ${ownStatistic}` : title, ...(ownNow ? [] : own)),
    ...(names
      ? [
          cell("earlier", head(names.earlier), earlier || "none"),
          cell("local", head(names.later), ownNow || local),
          cell("change", change && head("Change"), change),
        ]
      : [cell("local", local)]),
    strip(pair, axis),
    cell(
      "published",
      ownNow &&
        html(
          "span",
          { class: "rd-mine" },
          `Compared: ${local}`,
          compared && ` ${compared}`,
          ...own,
          " beside ",
        ),
      html("b", {}, published),
      ` ${across}`,
      publication && ", ",
      html("cite", {}, publication),
      ...uncommon(publishedMarks(pair.row, catalog, now)),
      local && pair.verdict.word === "unmeasured"
        ? html("span", { class: "rd-unfitted" }, whyUnfitted(pair, catalog))
        : "",
    ),
    cell("difference", difference),
    cell("verdict", pair.verdict.word),
    cell("position", position),
  ];
}

/**
 * Why a line has a figure and yet no verdict.
 * @param {Pair} pair
 * @param {Comparison["catalog"]} catalog
 */
function whyUnfitted({ row, local }, catalog) {
  const { agent, idleSeconds } = row?.scope ?? {};
  if (agent && local?.agents?.includes(agent) === false)
    return ` Not compared: this is for ${agentName(catalog, agent)} alone.`;
  if (row?.size) return " Not compared: this is for one size of prompt.";
  return ` Not compared: this ${idleSeconds ? "is for one length of pause" : "counts in a way that the input cannot follow"}.`;
}

/**
 * @param {Pair} pair
 * @param {Comparison} comparison
 */
function explained(pair, { catalog, now, whose, given }) {
  const { metric, row, local } = pair;
  const [here, rest] = sentenceParts(pair);
  const months = row ? monthsSince(row.measuredAt, now) : 0;
  // A row over developers ranks figures like the reader's, not the few months behind them.
  const own = (row?.over ? undefined : local?.percentiles)
    ?.filter(([rank]) => NAMED_RANKS.includes(rank))
    .map(([rank, value]) => `P${rank} (${shortValue(value, metric.unit)})`);
  const provenance = row
    ? [
        ...publishedNotes(row),
        row.provenance,
        ...(row.flags?.includes("our arithmetic") ? ["The published figure is our arithmetic."] : []),
        `Measured ${spellAge(months)}. ${applicabilityNote(months, catalog.applicabilityMonths)}`,
        ...(row.set ? [`Origin: ${row.origin}.`] : []),
      ]
    : [];
  const anchor = row ? `#${row.id.slice(metric.id.length + 1)}` : "";
  return [
    html(
      "div",
      { class: "rd-explained" },
      distribution(pair, WHOSE[whose].column),
      html("p", {}, html("b", { class: "rd-mine" }, here), rest),
      html(
        "p",
        {},
        [
          ...remarks(pair, catalog),
          own ? `${WHOSE[whose].column}, by percentile: ${own.join(", ")}.` : "",
          own || row?.spread || row?.over ? "P90 is the value that 90% do not exceed, and so on." : "",
          row && !local ? reasonFor(row.id, given) : "",
        ].join(" "),
      ),
      html(
        "p",
        { class: "rd-muted" },
        `${provenance.join(" ")} `,
        html("a", { href: pageOf(metric) + anchor }, row ? "Check this figure" : "About this metric"),
      ),
    ),
  ];
}

/**
 * Why the inputs give no figure, if one of them says.
 * @param {string} id Of a metric or a row.
 * @param {Comparison["given"]} given
 */
export const reasonFor = (id, given) =>
  given.map(({ unmeasured = {} }) => Object.hasOwn(unmeasured, id) && unmeasured[id]).find(Boolean) || "";

/** @param {Metric} metric */
export const pageOf = ({ slug }) => address(`metrics/${slug}/`);
