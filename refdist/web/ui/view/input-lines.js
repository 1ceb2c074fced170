// A line for each input: what was read, its period and its totals. The rest is folded.

/** @import { Notice } from "../../core/notice.js" */
/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Exclusion } from "../../compare/precedence.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Input, Inputs } from "../state/inputs.js" */
/** @import { LogRun } from "../state/log-run.js" */
/** @import { Entry } from "./entry.js" */
import { headingOf, totalsInWords } from "../../compare/cells.js";
import { figureForRow } from "../../compare/matching.js";
import { filtersInWords } from "../../compare/wording.js";
import { counted } from "../../core/format.js";
import { hasCode, sentences, skewsAFigure } from "../../core/notice.js";
import { hasFigures } from "../../core/reading.js";
import { showExactly } from "../../paste/show-exactly.js";
import { GUEST } from "../state/inputs.js";
import { button, html } from "./elements.js";
import { inputDetails } from "./input-details.js";
import { address, fold, prose } from "./prose.js";

const FIGURES_NAMED = 3;
/** In characters. Longer cautions are counted on the line, and printed in its fold. */
const CAUTIONS_ON_THE_LINE = 160;
const ALL_OF = new Intl.ListFormat("en-GB");

/** @typedef {{inputs: Inputs, entry: Entry, comparison: Comparison, leftOut: Map<Reading, Exclusion>}} Page */

/** @param {Page} page */
export function inputLines(page) {
  const { inputs, entry } = page;
  const { listed, removal } = inputs;
  const lines = listed.map((input) =>
    input.logs?.state === "reading" ? progressLine(input, input.logs, page) : inputLine(input, page),
  );
  if (!removal) return lines;
  const undo = button("Undo", () => entry.after(() => inputs.undo()), {
    "data-focus": `action ${removal.at}`,
  });
  const offer = html("div", { class: "rd-input rd-removed" }, html("p", {}, removal.message), undo);
  return lines.toSpliced(removal.at, 0, offer);
}

/**
 * @param {Input} input
 * @param {LogRun} logs
 * @param {Page} page
 */
function progressLine(input, logs, { inputs, entry }) {
  const bar = html("progress", { max: 100, value: logs.percent, "aria-label": "Logs read" });
  logs.onProgress = () => bar.setAttribute("value", String(logs.percent));
  const cancel = () => (logs.analysis ? logs.cancel() : entry.after(() => inputs.put(input.slot, [])));
  const said = html("p", {}, logs.analysis ? "Reading more logs…" : "Reading your logs…", bar);
  return html(
    "div",
    { class: "rd-input rd-progress" },
    said,
    button("Cancel", cancel, { "data-focus": `action ${inputs.listed.indexOf(input)}` }),
  );
}

/**
 * @param {Input} input
 * @param {Page} page
 */
function inputLine(input, page) {
  const { inputs, entry, comparison } = page;
  const { reading = { format: "logs", label: "Agent logs", findings: [] }, name, slot } = input;
  const { catalog } = comparison;
  const at = inputs.listed.indexOf(input);
  const heading = headingOf(reading, catalog) + (name ? ` (${name})` : "");
  // Live logs and reports show their filters in the controls. Kept or shared figures have only this line.
  const filters = !input.filterable && filtersInWords(reading.filters, catalog);
  const isSaidBelow = (/** @type {Notice} */ caution) =>
    hasCode(caution, "partialPeriod") && comparison.readings.includes(reading);
  const cautions = (reading.cautions ?? []).filter((caution) => !isSaidBelow(caution));
  const inView = cautionsInView(reading, cautions);
  const folded = sentences(cautions).filter((text) => !inView.includes(text));
  const more = [
    ...(folded.length ? [counted(folded.length, "caution")] : []),
    ...(input.logs?.analysis?.models.length ? ["days", "models"] : []),
    "details",
  ];
  const summary = [
    html("b", {}, `${heading}${reading.filters ? ", filtered" : ""}: `),
    `${gist(reading, catalog, input.logs?.analysis?.unlistedModel)}. `,
    filters && `${filters} `,
    ...inView.map((text) => html("span", { class: "rd-caution" }, ...prose(text), " ")),
    html("span", { class: "rd-more" }, ALL_OF.format(more).replace(/^d/, "D")),
  ];
  const details = () => inputDetails(input, reading, comparison, folded);
  const action = slot === GUEST ? (inputs.all.length > 1 ? "Back to mine" : "Close") : "Remove";
  const remove = () =>
    entry.after(() => (slot === GUEST ? inputs.put(GUEST, []) : inputs.remove(input, heading)));
  const notes = notesOn(input, reading, page);
  return html(
    "div",
    { class: `rd-input${slot === GUEST ? " rd-guest" : ""}` },
    fold(`input ${slot} ${reading.format}`, summary, details),
    button(action, remove, { "aria-label": `${action}: ${heading}`, "data-focus": `action ${at}` }),
    notes.some(Boolean) && html("p", { class: "rd-input-note" }, ...notes),
  );
}

/**
 * Logs nearly always have cautions, so theirs are counted however short they are.
 * @param {Reading} reading
 * @param {Notice[]} cautions
 */
function cautionsInView({ format }, cautions) {
  const allFit = format !== "logs" && sentences(cautions).join(" ").length <= CAUTIONS_ON_THE_LINE;
  return sentences(allFit ? cautions : cautions.filter(skewsAFigure));
}

/**
 * Its totals, or else its figures.
 * @param {Reading} reading
 * @param {Catalog} catalog
 * @param {string} [unlistedModel]
 */
function gist(reading, catalog, unlistedModel) {
  if (!hasFigures(reading)) return reading.filters ? "no model calls match these filters" : "no figure";
  const totals = totalsInWords(reading, unlistedModel);
  if (totals) return totals;
  const byMetric = Map.groupBy(
    reading.findings.filter(({ figure }) => figure),
    ({ metric }) => metric,
  );
  const isTyped = ["typed", "fields"].includes(reading.format);
  if (!isTyped || byMetric.size > FIGURES_NAMED) return counted(byMetric.size, "metric");
  const named = [...byMetric].flatMap(([id, [{ figure, where }]]) => {
    const metric = catalog.metrics.find((known) => known.id === id);
    const pause = where.row && catalog.rows.find((row) => row.id === where.row)?.pause;
    return metric && figure
      ? `${metric.title}${pause ? ` (${pause})` : ""} ${showExactly(figure.value, metric.unit)}`
      : [];
  });
  return named.join("; ");
}

/**
 * The note under an input's line: whose figures they are, and where another input is used instead.
 * @param {Input} input
 * @param {Reading} reading
 * @param {Page} page
 */
function notesOn(input, reading, { inputs, comparison, leftOut }) {
  const { only, given, readings, catalog } = comparison;
  if (!hasFigures(reading)) return [];
  if (input.slot === GUEST) {
    const whose = reading.shared
      ? "These figures came with the link you opened."
      : "These figures are made up.";
    return [whose, inputs.all.length > 1 && " Your own are set aside meanwhile."];
  }
  if ([...comparison.alongside.values()].some((earlier) => earlier === reading)) return [];
  const use = () => button("Use this one", () => inputs.promote(input));
  const why = leftOut.get(reading);
  if (why?.code === "wouldFillIn") {
    const newer = why.fields.by.format === "logs" ? "the logs above are" : "an input above is";
    return [`Set aside while ${newer} filtered. `, use()];
  }
  if (why) return ["Set aside: a shared comparison is never mixed with other figures. ", use()];

  const lost = comparison.pairs.filter(
    ({ row, from }) => row && from && from !== reading && figureForRow(reading, row),
  );
  const winners = new Set(lost.flatMap(({ from }) => from ?? []));
  const metrics = [...new Set(lost.map(({ metric }) => metric.title))];
  const isUsed = readings.includes(reading);
  const where = `${counted(lost.length, "row")} of ${metrics.length > 2 ? counted(metrics.length, "metric") : metrics.join(" and ")}`;
  const names = [...winners].map((winner) => headingOf(winner, catalog)).join(" and ");
  const isFilteredReport = reading.filters && reading.format !== "comparison";
  const again = reading.format === "logs" ? "Pick the logs" : isFilteredReport && "Give the report";
  return [
    lost.length > 0 &&
      `${isUsed ? `In ${where}` : "Not used"}: “${names}” stands in its place. The two are never added. `,
    [...winners].some((winner) => given.indexOf(winner) < given.indexOf(reading)) && use(),
    only &&
      !isUsed &&
      !lost.length &&
      html("a", { href: address("compare/") }, "It has no figure for this page. See your profile."),
    input.kept && again && ` Only the figures were kept. ${again} again to get the filters back.`,
  ];
}
