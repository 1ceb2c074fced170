// The reader's cached share by day. Nothing published is drawn here, and nothing is flagged.

import { dateOfDay } from "../../core/days.js";
import { counted, formatNumber, formatValue } from "../../core/format.js";
import { html, svg } from "./elements.js";

/** @import { Day } from "../../measure/use.js" */

// Across, the plot is laid out in percent and has no viewBox, so text keeps its size on a phone.
const TOP = 8;
const PLOT_HEIGHT = 120;
const BASELINE = TOP + PLOT_HEIGHT;
/** Beyond this many days, dots of full size would run together. */
const CROWDED = 60;

/** @param {Day} day */
const shareOf = ({ cached, prompt }) => cached / prompt;

/** @param {Day} day */
const shownShare = (day) => formatValue(shareOf(day), "share");

/** @param {number} share */
const heightOf = (share) => BASELINE - share * PLOT_HEIGHT;

/** @param {Day[]} days */
function describe(days) {
  const onDate = (/** @type {Day} */ day) =>
    `${shownShare(day)} on ${dateOfDay(day.day)} (${counted(day.calls, "call")})`;
  if (days.length === 1) return `${onDate(days[0])}.`;
  const byShare = days.toSorted((a, b) => shareOf(a) - shareOf(b));
  return `Over ${counted(days.length, "day")} with calls, it ranges from ${onDate(byShare[0])} to ${onDate(byShare[days.length - 1])}.`;
}

/** @param {Day[]} days */
function plot(days) {
  const first = days[0].day;
  const last = days[days.length - 1].day;
  const across = (/** @type {Day} */ { day }) =>
    `${last > first ? (100 * (day - first)) / (last - first) : 50}%`;

  const grid = [0, 0.5, 1].flatMap((share) => [
    svg("line", { class: "rd-logs-grid", x1: 0, x2: "100%", y1: heightOf(share), y2: heightOf(share) }),
    svg(
      "text",
      { x: -10, y: heightOf(share), dy: "0.35em", class: "rd-logs-end" },
      formatValue(share, "share"),
    ),
  ]);
  // Only neighbouring days are joined: a line across a gap would show days that have no figure.
  const joins = days.slice(1).map((day, at) => {
    const before = days[at];
    const ends = {
      x1: across(before),
      y1: heightOf(shareOf(before)),
      x2: across(day),
      y2: heightOf(shareOf(day)),
    };
    return day.day === before.day + 1 && svg("line", { class: "rd-logs-join", ...ends });
  });
  const dots = days.map((day) =>
    svg(
      "circle",
      { cx: across(day), cy: heightOf(shareOf(day)), r: last - first > CROWDED ? 2 : 3.5 },
      svg("title", {}, `${dateOfDay(day.day)}: ${shownShare(day)} over ${counted(day.calls, "call")}`),
    ),
  );
  const dateLabel = (/** @type {Day} */ day, /** @type {string} */ anchor) =>
    svg("text", { x: across(day), y: BASELINE + 20, class: `rd-logs-${anchor}` }, dateOfDay(day.day));
  const dates =
    last > first
      ? [dateLabel(days[0], "start"), dateLabel(days[days.length - 1], "end")]
      : [dateLabel(days[0], "middle")];

  const label = `Your cached share by day. ${describe(days)}`;
  return svg(
    "svg",
    { width: "100%", height: BASELINE + 28, role: "img", "aria-label": label },
    ...grid,
    ...joins,
    ...dots,
    ...dates,
  );
}

/** @param {Day[]} days */
function table(days) {
  const headings = ["Day", "Cached share", "Calls"].map((name) => html("th", { scope: "col" }, name));
  const rows = days.map((day) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, dateOfDay(day.day)),
      html("td", {}, shownShare(day)),
      html("td", {}, formatNumber(day.calls)),
    ),
  );
  return html(
    "table",
    { class: "rd-logs-table" },
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
  );
}

/** @param {Day[]} days Earliest first; at least one. */
export const cachedShareByDay = (days) =>
  html(
    "div",
    { class: "rd-logs-days" },
    html("h3", { "aria-level": 2 }, "Cached share by day"),
    html("div", { class: "rd-logs-plot" }, plot(days)),
    html(
      "p",
      { class: "rd-muted" },
      `Each day's cached tokens over its prompt tokens, in your time zone. ${describe(days)}`,
    ),
    html("details", { class: "rd-fold" }, html("summary", {}, "Show the days as a table"), table(days)),
  );
