// Adds the reader's figures to the plots that the build drew.

import { position } from "../../core/axis.js";
/** @import { Catalog } from "../../core/types.js" */
/** @import { Reading } from "../../core/reading.js" */
/** @import { Pair } from "../../compare/matching.js" */
/** @import { Axis } from "../../core/axis.js" */
import { formatValue } from "../../core/format.js";
import { html, svg } from "./elements.js";
import { addStack } from "./stacked-bar.js";

export const CROSS = "M-5-5 5 5M5-5-5 5";

/**
 * @param {Pair[]} pairs
 * @param {Reading[]} readings
 * @param {Catalog} catalog
 */
export function drawMarks(pairs, readings, catalog) {
  for (const node of document.querySelectorAll("[data-mark]")) node.remove();
  const measured = new Map(pairs.filter((pair) => pair.local).map((pair) => [pair.row?.id, pair]));
  for (const plot of document.querySelectorAll("[data-axis]")) markPlot(plot, measured);
  for (const stack of document.querySelectorAll("[data-stack]")) addStack(stack, readings, catalog);
}

/**
 * @param {Element} plot
 * @param {Map<string | undefined, Pair>} measured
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
    if (local.withUndecided !== undefined) {
      const at = { ...attributes, x: `${position(axis, local.withUndecided)}%`, y: "50%", opacity: 0.5 };
      row.querySelector(".rd-track")?.append(svg("svg", at, svg("path", { d: CROSS })));
    }
  }
  if (!key) return;
  const cross = svg("svg", { x: "50%", y: "50%", class: "rd-yours" }, svg("path", { d: CROSS }));
  plot
    .querySelector(".rd-legend")
    ?.append(html("span", { "data-mark": true }, svg("svg", { "aria-hidden": "true" }, cross), key));
}
