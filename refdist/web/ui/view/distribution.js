// The reader's own percentiles, drawn above the published ones on one axis.

import { position } from "../../core/axis.js";
/** @import { Figure, Percentile, Row, Unit } from "../../core/types.js" */
import { formatValue } from "../../core/format.js";
import { html, svg } from "./elements.js";
import { CROSS } from "./marks.js";

const LOG_FROM_RATIO = 30;
const ZERO_SLOT_PERCENT = 12;
const DOT = "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0";

/** @param {number[]} values */
function fittedAxis(values) {
  const positive = values.filter((value) => value > 0);
  const [low, high] = positive.length ? [Math.min(...positive), Math.max(...positive)] : [1, 1];
  const logarithmic = high / low >= LOG_FROM_RATIO;
  return {
    low: logarithmic ? low : 0,
    high,
    logarithmic,
    start: logarithmic && values.includes(0) ? ZERO_SLOT_PERCENT : 0,
  };
}

/**
 * Undefined unless both sides have percentiles.
 * @param {Figure} local
 * @param {Row} row
 * @param {Unit} unit
 */
export function distributionPlot({ percentiles }, row, unit) {
  if (!percentiles?.length || !row.percentiles.length) return undefined;
  const axis = fittedAxis([...percentiles, ...row.percentiles].map(([, value]) => value));
  const x = (/** @type {number} */ value) => `${position(axis, value)}%`;
  const show = (/** @type {number} */ value) => formatValue(value, unit);

  /**
   * @param {string} name
   * @param {Percentile[]} marks
   * @param {number[] | undefined} spread
   * @param {number} y
   * @param {string} medianShape
   */
  const strip = (name, marks, spread, y, medianShape) => {
    const [from, to] = marks.filter(([rank]) => spread?.includes(rank)).map(([, value]) => x(value));
    const mark = (/** @type {Percentile} */ [rank, value]) =>
      svg(
        "svg",
        { x: x(value), y },
        svg(
          "path",
          rank === 50
            ? { class: "rd-mark rd-median", d: medianShape }
            : { class: "rd-percentile", d: "M0-5v10" },
        ),
      );
    return [
      svg("text", { class: "rd-beside", x: -14, y }, name),
      to && svg("line", { class: "rd-whisker", x1: from, x2: to, y1: y, y2: y }),
      ...marks.map(mark),
    ];
  };
  const list = (/** @type {Percentile[]} */ marks) =>
    marks.map(([rank, value]) => `P${rank}: ${show(value)}`).join("; ");
  const ends = [axis.start ? 0 : axis.low, axis.high];
  const plot = svg(
    "svg",
    {
      class: "rd-distribution",
      role: "img",
      "aria-label": `Published for ${row.population} (${row.citation}): ${list(row.percentiles)}.`,
    },
    ...ends.map((value) => svg("line", { class: "rd-grid", x1: x(value), x2: x(value), y1: 2, y2: 46 })),
    ...ends.map((value) =>
      svg("text", { x: x(value), y: 60 }, formatValue(value, unit === "tokens" ? "count" : unit)),
    ),
    axis.start > 0 && svg("text", { x: `${axis.start / 2}%`, y: 60 }, "//"),
    axis.logarithmic && svg("text", { x: "50%", y: 60 }, "log axis"),
    svg("g", { class: "rd-yours" }, ...strip("yours", percentiles, [10, 90], 13, CROSS)),
    ...strip("published", row.percentiles, row.spread, 35, DOT),
  );
  return html(
    "div",
    {},
    plot,
    html("p", { class: "rd-muted" }, `Your own distribution: ${list(percentiles)}.`),
  );
}
