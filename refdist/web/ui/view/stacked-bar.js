/** @import { Catalog } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
import { firstFigure, shareBeside } from "../../compare/matching.js";
import { formatValue } from "../../core/format.js";
import { html, svg } from "./elements.js";

/**
 * The reader's bar. Where a publication divides the prompt in several ways, it uses the one that their figures fill best.
 * @param {Element} stack
 * @param {Reading[]} readings
 * @param {Catalog} catalog
 * @param {string} owner
 */
export function addStack(stack, readings, catalog, owner) {
  /** @type {{partitions: string[][], swatches: Record<string, [shade: number, letter: string]>}} */
  const { partitions, swatches } = JSON.parse(stack.getAttribute("data-stack") ?? "");
  const citation = stack.querySelector("[data-citation]")?.getAttribute("data-citation") ?? "";
  const partOf = (/** @type {string} */ id) => {
    const found = firstFigure(readings, (reading) => shareBeside(reading, id, citation, catalog));
    return found ? [{ id, share: found.local.value, label: found.from.label }] : [];
  };
  const [parts] = partitions
    .map((ids) => ids.flatMap(partOf))
    .sort((one, other) => other.length - one.length);
  if (!parts.length) return;
  const total = parts.reduce((sum, { share }) => sum + share, 0);

  const bar = svg("svg", { class: "rd-bar", "aria-hidden": "true" });
  const legend = html("p", { class: "rd-legend" });
  let left = 0;
  for (const { id, share } of parts) {
    const [shade, letter] = [`rd-shade-${swatches[id][0]}`, swatches[id][1]];
    bar.append(svg("rect", { class: shade, x: `${left * 100}%`, width: `${share * 100}%`, height: "100%" }));
    if (share >= 0.04) bar.append(svg("text", { x: `${(left + share / 2) * 100}%`, y: "50%" }, letter));
    const title = catalog.metrics.find((metric) => metric.id === id)?.title;
    const swatch = html("span", { class: `rd-swatch ${shade}`, "aria-hidden": "true" }, letter);
    legend.append(html("span", {}, swatch, `${title} ${formatValue(share, "share")}`));
    left += share;
  }
  if (total < 0.9995)
    legend.append(
      html("span", {}, `Blank: undecided, unmapped or not given, ${formatValue(1 - total, "share")}`),
    );
  const overfull =
    total > 1.02 && html("p", {}, "These shares add up to more than the whole, so no bar is drawn.");
  const heading = html(
    "p",
    {},
    html("b", { class: "rd-mine" }, `${owner} `),
    html("span", { class: "rd-muted" }, `(${[...new Set(parts.map(({ label }) => label))].join(" and ")})`),
  );
  stack.append(html("div", { "data-mark": true }, heading, overfull || bar, legend));
}
