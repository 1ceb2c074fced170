// The parts of a prompt: the reader's bar above a publication's, and a table that is also their key.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Division } from "../../compare/prompts.js" */
/** @import { Metric } from "../../core/types.js" */
import { NOT_MEASURED } from "../../compare/wording.js";
import { flags, html, svg } from "./elements.js";
import { address } from "./prose.js";
import { figureRow, figureTable } from "./table.js";
import { namesIn, WHOSE } from "./whose.js";

/** A narrower part has no room for its letter. */
export const LETTERED = 0.04;

/** @param {Metric} [metric] Without one, it is the remainder's. */
export function swatch(metric) {
  const shade = metric?.swatch ? `rd-shade-${metric.swatch[0]}` : "rd-remainder";
  return html(
    "span",
    { class: `rd-swatch ${shade}`, "aria-hidden": "true" },
    metric?.swatch?.[1] ?? "\u00a0",
  );
}

/**
 * @param {Division} division
 * @param {Comparison} comparison
 */
export function stackedBars({ name, way, parts, bars, remainder, marks, whole, finding }, comparison) {
  const owner = namesIn(comparison)?.later ?? WHOSE[comparison.whose].column;
  const metrics = parts.map(({ pair }) => pair.metric);
  const rows = parts.map(({ pair: { metric }, label, marks, local, published, difference }) =>
    figureRow([
      [swatch(metric), html("a", { href: address(`metrics/${metric.slug}/`) }, label), ...flags(marks)],
      local || html("i", {}, NOT_MEASURED),
      published,
      difference,
    ]),
  );
  const rest = figureRow([[swatch(), remainder.label], remainder.local, remainder.published, ""], "rd-muted");
  return html(
    "div",
    { class: "rd-division" },
    html(
      "p",
      {},
      html("b", {}, `${way[0].toUpperCase()}${way.slice(1)}. `),
      html("span", { class: "rd-muted" }, whole),
    ),
    html("p", {}, finding),
    html(
      "div",
      { class: "rd-two-bars" },
      ...(bars.own ? [html("b", { class: "rd-mine" }, owner), bar(bars.own, metrics)] : []),
      html("span", {}, name),
      bar(bars.theirs, metrics),
    ),
    figureTable(["Part", owner, "Published", "Difference"], [...rows, rest]),
    html(
      "p",
      { class: "rd-division-source" },
      marks.own.length > 0 && html("span", { class: "rd-mine" }, `${owner}:`, ...flags(marks.own), " "),
      `Published: ${parts[0].across}, `,
      html("cite", {}, parts[0].publication),
      ...flags(marks.theirs),
    ),
  );
}

/**
 * @param {number[]} shares
 * @param {Metric[]} metrics
 */
function bar(shares, metrics) {
  const node = svg("svg", { class: "rd-bar rd-remainder", "aria-hidden": "true" });
  let left = 0;
  for (const [at, share] of shares.entries()) {
    const [shade, letter] = metrics[at].swatch ?? [];
    const place = { x: `${left * 100}%`, width: `${share * 100}%`, height: "100%" };
    if (share) node.append(svg("rect", { class: `rd-shade-${shade}`, ...place }));
    if (share >= LETTERED) node.append(svg("text", { x: `${(left + share / 2) * 100}%`, y: "50%" }, letter));
    left += share;
  }
  return node;
}
