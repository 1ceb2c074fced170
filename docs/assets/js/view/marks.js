// Adds the reader's figures to the plots that the build drew.

/** @import { Catalog, Line, Reading } from "../types.js" */
/** @import { Axis } from "./axis.js" */
import { overallFigure } from "../compare/matching.js";
import { formatValue } from "../format.js";
import { position } from "./axis.js";
import { html, svg } from "./elements.js";

export const CROSS = "M-5-5 5 5M5-5-5 5";

/**
 * @param {Line[]} lines
 * @param {Reading[]} readings
 * @param {Catalog} catalog
 */
export function drawMarks(lines, readings, catalog) {
  for (const node of document.querySelectorAll("[data-mark]")) node.remove();
  const measured = new Map(lines.filter((line) => line.local).map((line) => [line.row?.id, line]));
  for (const plot of document.querySelectorAll("[data-axis]")) markPlot(plot, measured);
  for (const stack of document.querySelectorAll("[data-stack]")) addStack(stack, readings, catalog);
}

/**
 * @param {Element} plot
 * @param {Map<string | undefined, Line>} measured
 */
function markPlot(plot, measured) {
  /** @type {Axis} */
  const axis = JSON.parse(plot.getAttribute("data-axis") ?? "");
  let key = "";
  for (const row of plot.querySelectorAll("[data-row]")) {
    const { metric, local, from } = measured.get(row.getAttribute("data-row") ?? "") ?? {};
    if (!metric || !local) continue;
    const exact = position(axis, local.value);
    const along = Math.min(100, Math.max(axis.start && exact ? axis.start : 0, exact));
    const whose = from?.format === "example" ? "made-up example" : "yours";
    const values = [local.value, local.withUndecided].filter((value) => value !== undefined);
    const text = `${values.map((value) => formatValue(value, metric.unit)).join(" or ")}${along === exact ? "" : ", off the scale"}`;
    const attributes = { class: "rd-yours", "data-mark": true };
    key = whose;

    const pause = row.getAttribute("data-x");
    if (pause) {
      row.append(
        svg("svg", { ...attributes, x: `${pause}%`, y: `${100 - along}%` }, svg("path", { d: CROSS })),
      );
      continue;
    }
    const shape =
      along === exact ? CROSS : exact > along ? "M-6-5 0 0-6 5M0-5 6 0 0 5" : "M6-5 0 0 6 5M0-5-6 0 0 5";
    // The label turns inwards near an edge, where it would otherwise leave the page.
    const side = along < 35 ? "rd-from" : along > 65 ? "rd-up-to" : undefined;
    const label = svg("text", { y: -10, class: side }, `${whose}: ${text}`);
    const mark = svg("svg", { ...attributes, x: `${along}%`, y: "50%" }, svg("path", { d: shape }), label);
    row.querySelector(".rd-track")?.append(mark);
  }
  if (!key) return;
  const cross = svg("svg", { x: "50%", y: "50%", class: "rd-yours" }, svg("path", { d: CROSS }));
  plot
    .querySelector(".rd-legend")
    ?.append(html("span", { "data-mark": true }, svg("svg", { "aria-hidden": "true" }, cross), key));
}

/**
 * The reader's bar comes from one input, in the division of the prompt that it fills best.
 * @param {Element} stack
 * @param {Reading[]} readings
 * @param {Catalog} catalog
 */
function addStack(stack, readings, catalog) {
  /** @type {{partitions: string[][], shades: Record<string, number>}} */
  const { partitions, shades } = JSON.parse(stack.getAttribute("data-stack") ?? "");
  const reading = readings.find((each) => partitions.flat().some((id) => overallFigure(each, id)));
  if (!reading) return;
  const [parts] = partitions
    .map((ids) =>
      ids.flatMap((id) => (overallFigure(reading, id) ? [{ id, share: reading.figures[id].value }] : [])),
    )
    .sort((one, other) => other.length - one.length);
  const total = parts.reduce((sum, { share }) => sum + share, 0);

  const bar = svg("svg", { class: "rd-bar", "aria-hidden": "true" });
  const legend = html("p", { class: "rd-legend" });
  let left = 0;
  for (const { id, share } of parts) {
    const [shade, letter] = [`rd-shade-${shades[id]}`, "ABCDE"[shades[id]]];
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
    html("b", { class: "rd-mine" }, "Yours "),
    html("span", { class: "rd-muted" }, `(${reading.label})`),
  );
  stack.append(html("div", { "data-mark": true }, heading, overfull || bar, legend));
}
