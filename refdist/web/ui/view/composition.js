// A context report's rows, the bucket that each went to, and the published share beside each bucket.

/** @import { Catalog, Composition } from "../../core/types.js" */
import { formatNumber, formatValue } from "../../core/format.js";
import { coversSize } from "../../core/scope.js";
import { html } from "./elements.js";

/** @param {number} share */
const percent = (share) => formatValue(share, "share");

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function table(headings, rows) {
  const cells = (/** @type {string[]} */ [first, ...rest]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      ...rest.map((text, index) => html("td", { "data-label": `${headings[index + 1]}: ` }, text)),
    );
  return html(
    "table",
    { class: "rd-table" },
    html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)))),
    html("tbody", {}, ...rows.map(cells)),
  );
}

/**
 * @param {Composition} composition
 * @param {Catalog} catalog
 */
export function compositionTable({ citation, reason, size, rows, shares }, catalog) {
  const titleOf = (/** @type {string} */ id) =>
    catalog.metrics.find((metric) => metric.id === id)?.title ?? id;
  const ranked = rows.map(({ label, tokens, share, metric, undecided }) => {
    const count = `${formatNumber(tokens)} tokens`;
    if (share === undefined) return [label, count, "left out of the whole"];
    const bucket = metric ? `${undecided ? "undecided: perhaps " : ""}${titleOf(metric)}` : "unmapped";
    return [label, `${percent(share)} (${count})`, bucket];
  });
  const buckets = Object.entries(shares).map(([id, { value, withUndecided }]) => [
    titleOf(id),
    withUndecided === undefined
      ? percent(value)
      : `${percent(value)}, or ${percent(withUndecided)} with the undecided rows`,
    catalog.rows
      .filter((row) => row.metric === id && row.citation === citation && coversSize(row, size))
      .map(
        (row) =>
          `${percent(row.value)} (${row.kind}) across ${row.population} (${[citation, row.measured, ...(row.flags ?? [])].join(", ")})`,
      )
      .join("; ") || `nothing published${size ? " for a prompt of this size" : ""}`,
  ]);
  return html(
    "div",
    { class: "rd-composition" },
    html("p", {}, html("b", {}, `Mapped for ${citation}`)),
    ranked.length > 0 && table(["Your row", "Share", "Bucket"], ranked),
    buckets.length > 0
      ? table(["Bucket", "Yours", "Published"], buckets)
      : html("p", {}, "This report's rows cannot be divided that way."),
    html("p", {}, html("b", {}, "Why these buckets: "), reason),
  );
}
