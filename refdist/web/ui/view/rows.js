// Adds the reader's side to the rows, charts and bars of a metric page. All that it adds has `data-mark`.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Pair } from "../../compare/matching.js" */
/** @import { Axis } from "../../core/axis.js" */
import { cellsOf, changeInWords, changeOf } from "../../compare/cells.js";
import { readersMarks } from "../../compare/marks.js";
import { compare } from "../../compare/matching.js";
import { divisionsOf } from "../../compare/prompts.js";
import { sentenceParts } from "../../compare/sentence.js";
import { DIFFERS, estimateInWords, ownRemarks, remarks, sizeOf, whatItNeeds } from "../../compare/wording.js";
import { formatValue } from "../../core/format.js";
import { byId, html, svg } from "./elements.js";
import { chartMark, earlierMark, NAMED_RANKS, spreadTrack, trackMarks } from "./marks.js";
import { periodNames } from "./periods.js";
import { stackedBars } from "./stacked-bar.js";

const OWNERS = { yours: "Yours", shared: "Shared", example: "Made-up example" };
/** @type {Record<string, string>} Verdicts, and the marks whose own meaning speaks of a profile's columns. */
const MEANINGS = {
  within: "inside the published spread",
  outside: "beyond the published spread",
  differs: DIFFERS,
  unmeasured: "no figure fits this row",
  recounted: "counted as that publication counts; open the row for how",
};

/** Each fold of sizes, with its rows as built: the one above it, then its own. The leading one goes above. */
const SIZES = new Map(
  [...document.querySelectorAll(".rd-other-sizes")].map((fold) => [
    fold,
    [fold.previousElementSibling ?? [], ...fold.querySelectorAll(":scope > [data-row]")].flat(),
  ]),
);

/** @param {Comparison} comparison What the reader's figure is called: of two periods, by the later. */
const ownerOf = (comparison) =>
  periodNames(comparison, OWNERS[comparison.whose])?.later ?? OWNERS[comparison.whose];

/** @param {Comparison} comparison Of the page's metric alone. */
export function drawRows(comparison) {
  for (const node of document.querySelectorAll("[data-mark]")) node.remove();
  const compared = comparison.lines.length ? comparison.pairs.filter(({ row }) => row) : [];
  const pairs = new Map(compared.map((pair) => [pair.row?.id, pair]));

  for (const node of document.querySelectorAll("[data-axis] [data-row]")) {
    const pair = pairs.get(node.getAttribute("data-row") ?? "");
    /** @type {Axis} */
    const axis = JSON.parse(node.closest("[data-axis]")?.getAttribute("data-axis") ?? "");
    if (node instanceof HTMLDetailsElement) drawRow(node, pair, axis, comparison);
    else if (pair?.local) {
      const x = Number(node.getAttribute("data-x"));
      if (pair.earlier) node.append(earlierMark(axis, pair.earlier, x));
      const isColumn = node.matches(".rd-column");
      node.append(chartMark(axis, pair.local, isColumn ? "" : ownerOf(comparison), x));
      // A label inside a column would cover its parts, so the figure goes under the published one.
      const under = { class: "rd-mine", "data-mark": true, x: `${x}%`, y: "100%", dy: 29 };
      if (isColumn) node.append(svg("text", under, cellsOf(pair).local));
    }
  }
  for (const chart of document.querySelectorAll(".rd-sizes:has([data-mark])")) {
    const estimates = compared.some(({ row, local }) => row?.size && local?.estimate);
    const caption = `✕ ${ownerOf(comparison)}, under the published figures${estimates ? ": estimates, with their sessions in the rows above" : ""}`;
    chart.querySelector(".rd-legend")?.append(html("span", { class: "rd-mine", "data-mark": true }, caption));
  }
  if (compared.length) document.querySelector(".rd-cards")?.append(key(compared, comparison));
  for (const [fold, cards] of SIZES) {
    const lead =
      cards.find((card) => isLeadingSize(pairs.get(card.getAttribute("data-row") ?? ""), comparison)) ??
      cards[0];
    if (lead === fold.previousElementSibling) continue;
    fold.before(lead);
    fold.append(...cards.filter((card) => card !== lead));
    if (cards.some((card) => card !== lead && `#${card.id}` === location.hash)) fold.setAttribute("open", "");
  }
  drawBars(comparison);
  drawUnmatched(comparison);
}

/** @param {Comparison} comparison A bar takes its parts from the other metrics too. */
function drawBars(comparison) {
  const { catalog, given, agent, now } = comparison;
  const stacks = [...document.querySelectorAll("[data-stack]")];
  if (!stacks.length) return;
  for (const division of divisionsOf(catalog, compare(catalog, given, undefined, agent), given, now, 1)) {
    const bars = stackedBars(division, comparison);
    bars.dataset.mark = "";
    stacks
      .find(
        (stack) =>
          stack.querySelector("[data-citation]")?.getAttribute("data-citation") === division.row.citation,
      )
      ?.append(bars);
  }
}

/**
 * @param {Pair | undefined} pair
 * @param {Comparison} comparison
 */
const isLeadingSize = (pair, { lines }) => pair && sizeOf(pair) && !lines[0].otherSizes.includes(pair);

/**
 * @param {HTMLDetailsElement} node
 * @param {Pair | undefined} pair
 * @param {Axis} axis
 * @param {Comparison} comparison
 */
function drawRow(node, pair, axis, comparison) {
  node.removeAttribute("data-id");
  node.removeAttribute("data-verdict");
  if (!pair) return;
  Object.assign(node.dataset, { id: pair.row?.id, verdict: pair.verdict.word });
  if (pair.earlier) node.querySelector(".rd-track")?.append(earlierMark(axis, pair.earlier));
  if (pair.local)
    node.querySelector(".rd-track")?.append(...trackMarks(axis, pair.local, ownerOf(comparison)));
  node.querySelector("summary")?.append(outcome(pair, comparison));
  node.querySelector("summary")?.after(explanation(pair, axis, comparison));
}

/**
 * What a closed row says.
 * @param {Pair} pair
 * @param {Comparison} comparison
 */
function outcome(pair, comparison) {
  const { local, earlier, change, ownNow, ownStatistic, difference } = cellsOf(pair);
  const names = periodNames(comparison);
  const before = names && `${names.earlier}: ${earlier || "none"}`;
  // A change is never recounted, so it may end at another figure than the one beside the row.
  const since = ownNow
    ? `By default counting${ownStatistic && ` (${ownStatistic})`}, ${before}; ${ownerOf(comparison)}: ${ownNow}`
    : before;
  const parts = [
    local && html("span", { class: "rd-mine" }, `${ownerOf(comparison)} `, html("b", {}, local)),
    difference && html("span", { class: "rd-whole" }, difference),
    html("span", { class: "rd-verdict" }, pair.verdict.word),
    isLeadingSize(pair, comparison) &&
      html(
        "span",
        { class: "rd-flag" },
        pair.local?.estimate ? "size with most calls" : "size of this prompt",
      ),
    ...readersMarks(pair, comparison.catalog).map(({ text }) => html("span", { class: "rd-flag" }, text)),
    local && since && html("span", { class: "rd-since" }, since),
    change && html("span", { class: "rd-since" }, `Change: ${change}`),
  ];
  return html(
    "span",
    { class: "rd-outcome", "data-mark": true },
    ...parts.flatMap((part) => (part ? [part, " "] : [])),
  );
}

/**
 * What an opened row says.
 * @param {Pair} pair
 * @param {Axis} axis
 * @param {Comparison} comparison
 */
function explanation(pair, axis, { catalog, readings, whose }) {
  const { metric, local, from } = pair;
  const [here, rest] = sentenceParts(pair);
  const said = [
    ...ownRemarks(pair, catalog),
    ...(from && readings.length > 1 ? [`From ${from.label}.`] : []),
  ];
  const own = local?.percentiles?.filter(([rank]) => NAMED_RANKS.includes(rank)) ?? [];
  const listed = own.map(([rank, value]) => `P${rank}: ${formatValue(value, metric.unit)}`).join("; ");
  return html(
    "div",
    { class: "rd-explanation", "data-mark": true },
    own.length > 0 &&
      html(
        "div",
        { class: "rd-own-spread" },
        html("p", {}, html("b", { class: "rd-mine" }, `${OWNERS[whose]}, by percentile. `), listed),
        spreadTrack(axis, own),
      ),
    html("p", {}, html("b", { class: local && "rd-mine" }, here), rest),
    said.length > 0 && html("p", { class: "rd-muted" }, said.join(" ")),
  );
}

/**
 * Explains each word on the closed rows once.
 * @param {Pair[]} pairs
 * @param {Comparison} comparison
 */
function key(pairs, comparison) {
  const meanings = new Map(pairs.map(({ verdict: { word } }) => [String(word), MEANINGS[word]]));
  for (const { text, term = text, meaning } of pairs.flatMap((pair) =>
    readersMarks(pair, comparison.catalog),
  )) {
    meanings.set(term, MEANINGS[term] ?? meaning);
  }
  const names = periodNames(comparison);
  if (names) meanings.set("ring", `the figure for ${names.earlier}, counted as for the row`);
  const entries = [...meanings].map(([word, meaning]) =>
    html("span", {}, html("b", {}, word), `: ${meaning}`),
  );
  return html("p", { class: "rd-legend rd-glossary", "data-mark": true }, ...entries);
}

/**
 * A figure that stands beside no row is still shown, with the reason.
 * @param {Comparison} comparison
 */
function drawUnmatched({ lines, catalog, whose }) {
  const line = lines.find(({ lead }) => !lead.row || !lead.local);
  if (!line) return;
  const { metric, local, from, lead, others } = line;
  const needs = new Set(
    [lead, ...others].flatMap(({ row }) => (row ? whatItNeeds(row, catalog, "A row") : [])),
  );
  const why = lead.row
    ? [
        ...(local.estimate ? [`An ${estimateInWords(local)}.`] : []),
        "It fits none of the rows below.",
        ...needs,
      ]
    : ["There is nothing to set it beside.", ...remarks({ ...lead, local, from }, catalog)];
  const since = changeInWords(changeOf(line));
  byId("refdist-unmatched").append(
    html(
      "p",
      { class: "rd-notice", "data-mark": true, "data-verdict": lead.verdict.word },
      html("b", { class: "rd-mine" }, `${OWNERS[whose]}: ${formatValue(local.value, metric.unit)}`),
      since ? ` (${since}) ` : " ",
      html("span", { class: "rd-verdict" }, lead.verdict.word),
      ` ${why.join(" ")}`,
    ),
  );
}
