// A context report's rows, and the bucket that each went to.

/** @import { Catalog, Composition } from "../../core/types.js" */
import { formatNumber, formatValue } from "../../core/format.js";
import { html } from "./elements.js";

const HEADINGS = ["Your row", "Share", "Bucket"];

/** @param {string[]} cells */
const tableRow = ([first, ...rest]) =>
  html(
    "tr",
    {},
    html("th", { scope: "row" }, first),
    ...rest.map((text, at) => html("td", { "data-label": `${HEADINGS[at + 1]}: ` }, text)),
  );

/**
 * @param {Composition} composition
 * @param {Catalog} catalog
 */
export function compositionTable({ citation, reason, rows, shares }, catalog) {
  const titleOf = (/** @type {string} */ id) =>
    catalog.metrics.find((metric) => metric.id === id)?.title ?? id;
  const ranked = rows.map(({ label, tokens, share, metric, undecided }) => {
    const count = `${formatNumber(tokens)} tokens`;
    if (share === undefined) return [label, count, "left out of the whole"];
    const bucket = metric ? `${undecided ? "undecided: perhaps " : ""}${titleOf(metric)}` : "unmapped";
    return [label, `${formatValue(share, "share")} (${count})`, bucket];
  });
  return html(
    "div",
    { class: "rd-composition" },
    html("p", {}, html("b", {}, `Mapped for ${citation}`)),
    ranked.length > 0 &&
      html(
        "table",
        { class: "rd-table" },
        html("thead", {}, html("tr", {}, ...HEADINGS.map((text) => html("th", { scope: "col" }, text)))),
        html("tbody", {}, ...ranked.map(tableRow)),
      ),
    Object.keys(shares).length === 0 && html("p", {}, "This report's rows cannot be divided that way."),
    html("p", {}, html("b", {}, "Why these buckets: "), reason),
  );
}
