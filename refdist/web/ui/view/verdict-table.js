// The table of verdicts: measured rows first, the rest folded away.

/** @import { Catalog, Metric, Row, UnknownName } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Pair } from "../../compare/matching.js" */
import { sentence, sentenceParts } from "../../compare/sentence.js";
import { publishedNotes, remarks } from "../../compare/wording.js";
import { counted } from "../../core/format.js";
import { ageToday } from "./ages.js";
import { distributionPlot } from "./distribution.js";
import { html } from "./elements.js";
import { address, fold } from "./prose.js";

// Past this many rows, laying the table out would hold up the first verdict.
const ROWS_AT_ONCE = 150;

/** @typedef {(reading: Reading) => string} NameOf */

/**
 * @param {Pair[]} pairs
 * @param {Catalog} catalog
 * @param {boolean} headed Whether each metric needs a heading.
 * @param {NameOf} [nameOf] Given when a row should say which input it uses.
 */
export function verdictTable(pairs, catalog, headed, nameOf) {
  const measured = pairs.filter((pair) => pair.metric && pair.local);
  const later = measured.slice(ROWS_AT_ONCE);
  const unmeasured = pairs.filter((pair) => pair.metric && !pair.local);
  const draw = (/** @type {Pair[]} */ some) => groups(some, catalog, headed, nameOf);
  return [
    ...draw(measured.slice(0, ROWS_AT_ONCE)),
    later.length > 0 && fold("later", counted(later.length, "more measured row"), () => draw(later)),
    ...pairs.flatMap((pair) => (pair.unknown ? [unknownGroup(pair, pair.unknown, catalog)] : [])),
    unmeasured.length > 0 &&
      fold("unmeasured", counted(unmeasured.length, "unmeasured row"), () => draw(unmeasured)),
  ].filter((node) => node !== false);
}

/**
 * @param {Pair[]} pairs
 * @param {Catalog} catalog
 * @param {boolean} headed
 * @param {NameOf} [nameOf]
 */
function groups(pairs, catalog, headed, nameOf) {
  /** @type {Map<Metric, HTMLElement>} */
  const sections = new Map();
  for (const pair of pairs) {
    const { metric } = pair;
    if (!metric) continue;
    const section =
      sections.get(metric) ??
      html("div", { class: "rd-group" }, headed && html("h3", {}, metricLink(metric)));
    sections.set(metric, section);
    section.append(metricRow(pair, metric, catalog, nameOf));
  }
  return [...sections.values()];
}

/** @param {Metric} metric */
const metricLink = (metric) => html("a", { href: address(`metrics/${metric.slug}/`) }, metric.title);

/**
 * @param {Pair} pair
 * @param {import("./elements.js").Child[]} content
 */
function verdictRow({ verdict: { word: verdict }, row }, ...content) {
  const attributes = { class: "rd-verdict-row", "data-verdict": verdict, "data-id": row?.id };
  return html("div", attributes, html("span", { class: "rd-verdict" }, verdict), html("div", {}, ...content));
}

/**
 * @param {Pair} pair
 * @param {Metric} metric
 * @param {Catalog} catalog
 * @param {NameOf} [nameOf]
 */
function metricRow(pair, metric, catalog, nameOf) {
  const { row, local, from } = pair;
  const [here, rest] = sentenceParts(pair);
  const said = [...remarks(pair, catalog), ...(from && nameOf ? [`From ${nameOf(from)}.`] : [])].join(" ");
  return verdictRow(
    pair,
    html("p", {}, local ? html("b", { class: "rd-mine" }, here) : here, rest),
    row && local && distributionPlot(local, row, metric.unit),
    html(
      "p",
      { class: "rd-muted" },
      said && html("span", { class: "rd-remarks" }, `${said} `),
      ...(row ? provenance(row, metric) : []),
    ),
  );
}

/**
 * @param {Row} row
 * @param {Metric} metric
 */
function provenance(row, metric) {
  const { age, note } = ageToday(row.measuredAt);
  const href = address(`metrics/${metric.slug}/#${row.id.split("/")[1]}`);
  return [
    `${[...publishedNotes(row), `Measured ${age}.`, note, `Origin: ${row.origin}.`].join(" ")} `,
    ...(row.flags ?? []).flatMap((flag) => [html("span", { class: "rd-flag" }, flag), " "]),
    html("a", { href, class: "rd-whole rd-check" }, "Check this figure"),
  ];
}

/**
 * @param {Pair} pair
 * @param {UnknownName} unknown
 * @param {Catalog} catalog
 */
function unknownGroup(pair, { name, text, nearest }, catalog) {
  const near = catalog.metrics.find(({ id }) => id === nearest);
  const offer = near
    ? [" The nearest known name is ", metricLink(near), " (", html("code", {}, near.id), ")."]
    : [];
  const said = html("p", {}, html("b", { class: "rd-mine" }, `${text} here`), ". ", sentence(pair), ...offer);
  return html("div", { class: "rd-group rd-long" }, html("h3", {}, name), verdictRow(pair, said));
}
