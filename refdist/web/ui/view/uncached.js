// Where the uncached tokens went: a bar for each period, and each part's calls, cost and share.

/** @import { Comparison } from "../../compare/comparison.js" */
import { rounded, shortValue } from "../../compare/cells.js";
import { formatNumber, formatValue } from "../../core/format.js";
import { html, svg } from "./elements.js";
import { periodNames } from "./periods.js";
import { figureRow, figureTable } from "./table.js";
import { WHOSE } from "./whose.js";

/** @typedef {NonNullable<Comparison["uncached"]>["parts"][number]} Part */

/** @param {Part} [part] */
const share = (part) => formatValue(part?.share ?? 0, "share");

/** @param {Comparison} comparison */
export function uncachedTokens(comparison) {
  const { uncached, whose } = comparison;
  if (!uncached) return "";
  const names = periodNames(comparison);
  const earlier = names && uncached.earlier;
  // A part that only the earlier period has needs a row too.
  const labels = new Map(
    [...uncached.parts, ...(earlier?.parts ?? [])].map(({ key, label }) => [key, label]),
  );
  const find = (/** @type {Part[]} */ parts, /** @type {string} */ key) =>
    parts.find((part) => part.key === key);
  const inOrder = (/** @type {Part[]} */ parts) =>
    [...labels.keys()].flatMap((key) => find(parts, key) ?? []);

  const inPeriod = (/** @type {string} */ head, period = names?.later) =>
    earlier ? `${period}\n${head.toLowerCase()}` : head;
  /** @type {{head: string, cell: (part: Part | undefined, key: string) => string}[]} */
  const all = [
    { head: inPeriod("Calls"), cell: (part) => (part?.calls ? formatNumber(part.calls) : "") },
    { head: inPeriod("List price"), cell: (part) => (part?.costUsd ? shortValue(part.costUsd, "usd") : "") },
    {
      head: inPeriod("Share", names?.earlier),
      cell: (_, key) => (earlier ? share(find(earlier.parts, key)) : ""),
    },
    { head: inPeriod("Share"), cell: share },
  ];
  const columns = all.filter(({ cell }) => uncached.parts.some((part) => cell(part, part.key)));
  const rows = [...labels].map(([key, label]) =>
    figureRow([
      [html("span", { class: `rd-part rd-part-${key}` }), label],
      ...columns.map(({ cell }) => cell(find(uncached.parts, key), key)),
    ]),
  );
  return html(
    "section",
    { class: "rd-uncached" },
    html("h2", {}, WHOSE[whose].uncached),
    html(
      "div",
      { class: "rd-period-bars" },
      ...(earlier ? bar(inOrder(earlier.parts), earlier.total, names.earlier) : []),
      ...bar(uncached.parts, uncached.total, earlier && names.later),
    ),
    figureTable(["Part", ...columns.map(({ head }) => head)], rows),
  );
}

/**
 * @param {Part[]} parts
 * @param {number} total
 * @param {string} [period]
 */
function bar(parts, total, period) {
  const pieces = parts.map(({ key, label, share }, at) => {
    const left = parts.slice(0, at).reduce((sum, part) => sum + part.share, 0);
    const place = { x: `${100 * left}%`, width: `${100 * share}%`, height: "100%" };
    return svg("rect", { class: `rd-part-${key}`, ...place }, svg("title", {}, label));
  });
  return [
    svg("svg", { "aria-hidden": "true" }, ...pieces),
    html("span", {}, period && `${period}: `, html("b", {}, rounded(total)), " tokens"),
  ];
}
