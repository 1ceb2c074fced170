// The chart of the reader's use by day: prompt tokens, or cost.

import { dollars, rounded } from "../../compare/cells.js";
import { dateOfDay } from "../../core/days.js";
import { counted } from "../../core/format.js";
import { button, html, keepingFocus, svg } from "./elements.js";

/** @import { Day } from "../../measure/use.js" */

/**
 * @typedef {object} View
 * @property {string} name
 * @property {string} title
 * @property {(amount: number) => string} show
 * @property {{label: string, tone: string, of: (day: Day) => number}[]} parts From the bottom of a bar up.
 * @property {(day: Day) => boolean} [isPartial]
 */

// Across, the plot is laid out in percent and has no viewBox, so text keeps its size on a phone.
const TOP = 8;
const PLOT_HEIGHT = 130;
const BASELINE = TOP + PLOT_HEIGHT;
const [NARROWEST_BAR, WIDEST_BAR] = [0.3, 8];

/** @type {View} */
const TOKENS = {
  name: "Tokens",
  title: "Prompt tokens by day",
  show: rounded,
  parts: [
    {
      label: "uncached",
      tone: "full",
      of: ({ prompt, cached, cacheUnknown }) => prompt - cached - cacheUnknown,
    },
    { label: "cached", tone: "pale", of: ({ cached }) => cached },
    { label: "cache not logged", tone: "grey", of: ({ cacheUnknown }) => cacheUnknown },
  ],
};

/** @type {View} */
const COST = {
  name: "Cost",
  title: "Cost by day",
  show: dollars,
  parts: [{ label: "cost", tone: "full", of: ({ cost }) => cost }],
  isPartial: ({ unpricedPrompt }) => unpricedPrompt > 0,
};

/** Kept outside the chart, which is drawn again whenever the filter changes. */
let chosen = TOKENS;

/** @param {Day} day @param {View} view */
const totalOf = (day, { parts }) => parts.reduce((sum, part) => sum + part.of(day), 0);

/** @param {number} most @returns {number} A round number that is no less, and whose half is round too. */
function roundAbove(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([1, 2, 3, 4, 6, 8].find((step) => step * power >= most) ?? 10);
}

/** @param {Day[]} days @param {View} view */
function describe(days, view) {
  const known = days.filter((day) => totalOf(day, view) > 0);
  const sorted = known.sort((a, b) => totalOf(a, view) - totalOf(b, view));
  const [least, most] = [sorted[0], sorted[sorted.length - 1]].map(
    (day) => `${view.show(totalOf(day, view))} on ${dateOfDay(day.day)}`,
  );
  const partial = days.filter((day) => view.isPartial?.(day)).length;
  return [
    known.length > 1
      ? `Over ${counted(known.length, "day")} in your time zone, the least was ${least}, and the most ${most}.`
      : `${most}.`,
    partial ? ` Calls without a price are missing from ${counted(partial, "day")}.` : "",
  ].join("");
}

/** @param {Day[]} days @param {View} view */
function plot(days, view) {
  const [first, last] = [days[0].day, days[days.length - 1].day];
  const slot = 100 / (last - first + 1);
  const width = Math.min(WIDEST_BAR, Math.max(NARROWEST_BAR, slot * 0.8));
  const top = roundAbove(Math.max(...days.map((day) => totalOf(day, view))));
  const heightOf = (/** @type {number} */ amount) => (PLOT_HEIGHT * amount) / top;

  const grid = [0, top / 2, top].flatMap((amount) => {
    const y = BASELINE - heightOf(amount);
    return [
      svg("line", { class: "rd-logs-grid", x1: 0, x2: "100%", y1: y, y2: y }),
      svg("text", { x: -8, y, dy: "0.35em", class: "rd-logs-end" }, view.show(amount)),
    ];
  });
  const middleOf = (/** @type {number} */ day) => slot * (day - first + 0.5);
  const bars = days.map((day) => {
    let y = BASELINE;
    const parts = view.parts.map(({ tone, of }) => {
      const height = heightOf(of(day));
      y -= height;
      const x = `${middleOf(day.day) - width / 2}%`;
      return svg("rect", { class: `rd-logs-${tone}`, x, y, width: `${width}%`, height });
    });
    const amounts = view.parts.map(({ label, of }) => `${label} ${view.show(of(day))}`).join(", ");
    const unpriced = view.isPartial?.(day) ? ", and calls without a price" : "";
    return svg("g", {}, svg("title", {}, `${dateOfDay(day.day)}: ${amounts}${unpriced}`), ...parts);
  });
  /** @type {(day: number, x: string, anchor: string) => SVGElement} */
  const date = (day, x, anchor) =>
    svg("text", { x, y: BASELINE + 18, class: `rd-logs-${anchor}` }, dateOfDay(day));
  const under = (/** @type {number} */ day) => date(day, `${middleOf(day)}%`, "middle");
  // A few wide slots have room for a date under the bar itself.
  const dates =
    slot > 20
      ? [...new Set([first, last])].map(under)
      : [date(first, "0", "start"), date(last, "100%", "end")];

  const frame = { width: "100%", height: BASELINE + 24, role: "img", "aria-label": view.title };
  return svg("svg", frame, ...grid, ...bars, ...dates);
}

/**
 * @param {Day[]} days Earliest first; at least one has tokens.
 * @param {string} basis What the cost rests on; empty if there is no cost.
 */
export function dayChart(days, basis) {
  const views = basis && days.some(({ cost }) => cost > 0) ? [TOKENS, COST] : [TOKENS];
  const chart = html("div");
  /** @param {View} view */
  function choose(view) {
    chosen = view;
    keepingFocus(draw);
  }
  function draw() {
    const current = views.includes(chosen) ? chosen : TOKENS;
    const title = current === COST ? `${COST.title}, ${basis}` : current.title;
    const view = { ...current, title, parts: current.parts.filter(({ of }) => days.some(of)) };
    const switches = views.map((each) =>
      button(each.name, () => choose(each), {
        "aria-pressed": String(each === current),
        "data-focus": `chart ${each.name}`,
      }),
    );
    const key = view.parts.map(({ label, tone }) =>
      html("span", { class: `rd-logs-key rd-logs-${tone}` }, `${label} `),
    );
    chart.replaceChildren(
      html(
        "div",
        { class: "rd-logs-head" },
        html("h3", { "aria-level": 2 }, view.title),
        ...(views.length > 1 ? switches : []),
      ),
      html("div", { class: "rd-logs-plot" }, plot(days, view)),
      html("p", { class: "rd-muted" }, ...(current.parts.length > 1 ? key : []), describe(days, view)),
    );
  }
  draw();
  return chart;
}
