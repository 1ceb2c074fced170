// The profile on the page: a line for each metric, which opens to its sentence and the metric's other rows.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Pair } from "../../compare/matching.js" */
/** @import { Line, Mark } from "../../compare/profile.js" */
/** @import { LabelledAxis } from "../../compare/strip.js" */
/** @import { Metric } from "../../core/types.js" */
import { cellsOf, shortValue } from "../../compare/cells.js";
import { marksOf, publishedMarks, readersMarks } from "../../compare/profile.js";
import { sentenceParts } from "../../compare/sentence.js";
import { axisOf } from "../../compare/strip.js";
import { DIFFERS, publishedNotes, remarks } from "../../compare/wording.js";
import { applicabilityNote, monthsSince, spellAge } from "../../core/age.js";
import { agentName } from "../../core/catalog.js";
import { counted } from "../../core/format.js";
import { byId, html } from "./elements.js";
import { periodNames } from "./periods.js";
import { priceNote } from "./price-note.js";
import { address, fold, prose } from "./prose.js";
import { strip, stripKey } from "./strip.js";

const WHOSE = {
  yours: { title: "Your profile", column: "Yours" },
  shared: { title: "A shared profile", column: "Theirs" },
  example: { title: "An example profile", column: "Made up" },
};

/** @param {Comparison} comparison */
export function drawProfile(comparison) {
  const { lines, order, whose, given } = comparison;
  // On the home page, published figures stand between the page's title and the profile.
  const title = document.getElementById("compare-your-own") ?? byId("top");
  title.dataset.empty ??= title.textContent ?? "";
  title.textContent = lines.length ? WHOSE[whose].title : title.dataset.empty;
  const groups = Map.groupBy(lines, ({ metric }) =>
    order === "difference" ? "Largest factor first" : metric.group,
  );
  const profile = [
    columnHeads(comparison),
    ...[...groups].flatMap(([group, own]) => [
      html("h2", {}, group),
      priceNote(own),
      ...own.map((line) => lineOf(line, comparison)),
    ]),
    key(comparison),
  ];
  byId("refdist-table").classList.toggle("rd-two", Boolean(comparison.earlier));
  byId("refdist-table").replaceChildren(
    ...(lines.length ? profile : []),
    given.length ? unmeasured(comparison) : "",
  );
}

/** @param {Comparison} comparison */
const namesIn = (comparison) => periodNames(comparison, WHOSE[comparison.whose].column);

/** @param {Comparison} comparison */
function columnHeads(comparison) {
  const [whose, names] = [WHOSE[comparison.whose].column, namesIn(comparison)];
  return html(
    "div",
    { class: "rd-heads", "aria-hidden": "true" },
    names && html("span", { class: "rd-earlier" }, names.earlier),
    html("span", { class: "rd-local" }, names?.later ?? whose),
    names && html("span", { class: "rd-change" }, "Change"),
    stripKey(names?.later ?? whose.toLowerCase(), names?.earlier),
    html("span", { class: "rd-published" }, "Published, and across whom"),
    html("span", { class: "rd-difference" }, "Difference"),
  );
}

/**
 * @param {Line} line
 * @param {Comparison} comparison
 */
function lineOf(line, comparison) {
  const { metric, title, local, earlier, lead, others } = line;
  const axis = axisOf(line);
  const shown = lead.local ? lead : { ...lead, local, earlier };
  const content = () => [
    ...explained(lead, comparison),
    others.length > 0 &&
      html("h3", {}, `${counted(others.length, "other published figure")}, on the same scale`),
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
  return fold(`line ${metric.id}`, cells(title, shown, axis, comparison), content, attributes);
}

/**
 * The reader's figure is measured as each row defines it, so each row says how it was measured.
 * @param {Pair} pair
 * @param {Comparison} comparison
 */
function captionOf({ row, local }, { whose }) {
  const taken = local && [WHOSE[whose].column, local.statistic];
  return [...(taken ?? []), row?.pause].filter(Boolean).join(", ");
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
 */
function cells(title, pair, axis, comparison) {
  const { catalog, now } = comparison;
  const { local, earlier, change, published, across, publication, difference } = cellsOf(pair);
  const names = local && namesIn(comparison);
  const head = (/** @type {string} */ text) => html("span", { class: "rd-unseen" }, `${text} `);
  const flags = (/** @type {Mark[]} */ marks) =>
    marks.flatMap(({ text }) => [" ", html("span", { class: "rd-flag" }, text)]);
  const cell = (/** @type {string} */ name, /** @type {(Node | string)[]} */ ...content) =>
    html("span", { class: `rd-${name}` }, ...content, " ");
  return [
    cell("name", title, ...flags(readersMarks(pair, catalog))),
    ...(names
      ? [
          cell("earlier", head(names.earlier), earlier || "none"),
          cell("local", head(names.later), local),
          cell("change", change && head("Change"), change),
        ]
      : [cell("local", local)]),
    strip(pair, axis),
    cell(
      "published",
      html("b", {}, published),
      ` ${across}`,
      publication && ", ",
      html("cite", {}, publication),
      ...flags(publishedMarks(pair.row, catalog, now)),
      local && pair.verdict.word === "unmeasured"
        ? html("span", { class: "rd-unfitted" }, whyUnfitted(pair, catalog))
        : "",
    ),
    cell("difference", difference),
    cell("verdict", pair.verdict.word),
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
  const own = local?.percentiles?.map(([rank, value]) => `P${rank} (${shortValue(value, metric.unit)})`);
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
      html("p", {}, html("b", { class: "rd-mine" }, here), rest),
      html(
        "p",
        {},
        [
          ...remarks(pair, catalog),
          own ? `${WHOSE[whose].column}, by percentile: ${own.join(", ")}.` : "",
          own || row?.spread ? "P90 is the value that 90% do not exceed, and so on." : "",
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
const reasonFor = (id, given) =>
  given.map(({ unmeasured = {} }) => Object.hasOwn(unmeasured, id) && unmeasured[id]).find(Boolean) || "";

/** @param {Metric} metric */
const pageOf = ({ slug }) => address(`metrics/${slug}/`);

/**
 * Notes that apply to many lines, shown once.
 * @param {Comparison} comparison
 */
function key({ lines, catalog, now, earlier }) {
  const pairs = lines.flatMap(({ lead, others }) => [lead, ...others]);
  const has = (/** @type {string[]} */ ...words) => pairs.some(({ verdict }) => words.includes(verdict.word));
  const members = pairs.some(({ row }) => row?.over)
    ? "calls, turns, sessions or developers"
    : "calls, turns or sessions";
  const terms = new Map(
    [
      ...(has("within", "outside")
        ? [["within, outside", `The spread is where most of a population's ${members} lie.`]]
        : []),
      ...(pairs.some((pair) => cellsOf(pair).difference.endsWith("×"))
        ? [["0.5×, 2×", "As a difference: half the published figure, twice the published figure."]]
        : []),
      ...(earlier
        ? [
            [
              "change",
              "From the earlier period to the later. The difference and the verdict are the later one's.",
            ],
          ]
        : []),
      ...(has("differs") ? [["differs", `Here ${DIFFERS}.`]] : []),
      ...(pairs.some(({ row }) => row?.statistic === "pooled")
        ? [["pooled", "One total divided by another."]]
        : []),
      ...pairs.flatMap((pair) => marksOf(pair, catalog, now)).map(({ text, meaning }) => [text, meaning]),
    ].map(([term, meaning]) => [term, meaning]),
  );
  return html(
    "div",
    { class: "rd-terms" },
    html(
      "dl",
      {},
      ...[...terms].map(([term, meaning]) => html("div", {}, html("dt", {}, term), html("dd", {}, meaning))),
    ),
    html(
      "p",
      {},
      "A difference describes; it does not judge. ",
      lines.some(({ metric }) => metric.unit !== "share") && "Strips other than shares have a log scale. ",
      html("a", { href: address("reading-a-comparison/") }, "How to read a profile"),
    ),
  );
}

/**
 * The metrics without a line, by the reason for it.
 * @param {Comparison} comparison
 */
function unmeasured({ catalog, given, lines }) {
  const missing = catalog.metrics.filter((metric) => lines.every((line) => line.metric !== metric));
  const content = () => [
    html(
      "ul",
      {},
      ...[...Map.groupBy(missing, ({ id }) => reasonFor(id, given))]
        .sort(([one], [other]) => Number(!one) - Number(!other))
        .map(([reason, metrics]) =>
          html(
            "li",
            {},
            ...metrics.flatMap((metric, at) => [
              at > 0 && ", ",
              html("a", { href: pageOf(metric) }, metric.title),
            ]),
            ". ",
            ...prose(reason || "Not in what you gave."),
          ),
        ),
    ),
    html("p", {}, html("a", { href: address("get-your-figures/") }, "What each tool gives")),
  ];
  const summary = `${counted(missing.length, "metric")} unmeasured here, and what would give ${missing.length === 1 ? "it" : "them"}`;
  return missing.length ? fold("unmeasured", [summary], content, { class: "rd-fold rd-unmeasured" }) : "";
}
