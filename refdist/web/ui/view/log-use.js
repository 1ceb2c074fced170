// How much the reader used, by day and by model. Nothing published is shown here, and nothing is flagged.

import { costBasis, dollars, rounded } from "../../compare/cells.js";
import { dateOfDay } from "../../core/days.js";
import { formatValue } from "../../core/format.js";
import { html } from "./elements.js";
import { dayChart } from "./log-days.js";
import { fold } from "./prose.js";

/** @import { Analysis } from "../../measure/analyser.js" */
/** @import { Day, ModelUse, Use } from "../../measure/use.js" */

const UNKNOWN = "–";

/** @param {number} part @param {number} whole */
const share = (part, whole) => (part >= 0 && whole > 0 ? formatValue(part / whole, "share") : UNKNOWN);

/** @param {number} count None means that none was logged. */
const amount = (count) => (count > 0 ? rounded(count) : UNKNOWN);

/** @param {Use} use */
const costOf = ({ cost, priced, unpricedPrompt }) =>
  priced ? `${unpricedPrompt > 0 ? "≥" : ""}${dollars(cost)}` : UNKNOWN;

/**
 * @param {string[]} headings
 * @param {string[][]} rows Each starts with its name.
 */
function table(headings, rows) {
  const body = rows.map(([name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell))),
  );
  return html(
    "table",
    { class: "rd-logs-table" },
    html("thead", {}, html("tr", {}, ...headings.map((name) => html("th", { scope: "col" }, name)))),
    html("tbody", {}, ...body),
  );
}

/** @param {Day[]} days */
const dayTable = (days) =>
  table(
    ["Day", "Calls", "Prompt tokens", "Cached", "Cost"],
    days.map((day) => [
      dateOfDay(day.day),
      (day.calls && day.uncounted ? "≥" : "") + amount(day.calls),
      amount(day.prompt),
      share(day.cached, day.prompt - day.cacheUnknown),
      costOf(day),
    ]),
  );

/**
 * @param {ModelUse[]} models
 * @param {boolean} hasCost
 */
function byModel(models, hasCost) {
  /** @param {(use: Use) => number} pick */
  const shares = (pick) => {
    const whole = models.reduce((sum, use) => sum + pick(use), 0);
    return models.map((use) => share(pick(use), whole));
  };
  const calls = shares((use) => use.calls);
  const tokens = shares((use) => use.prompt + use.output);
  const cost = shares((use) => use.cost);
  const rows = models.map(({ model, priced, uncounted }, at) => [
    model || "Not logged",
    uncounted ? UNKNOWN : calls[at],
    tokens[at],
    hasCost && priced ? cost[at] : UNKNOWN,
  ]);
  const notes = [
    "Tokens are prompt and output.",
    hasCost && "Cost covers the calls that could be priced.",
    models.some((use) => use.uncounted) && "Calls leave out sums that do not say how many they hold.",
    rows.some((row) => row.includes(UNKNOWN)) && "A dash is unknown.",
  ];
  return html(
    "div",
    { class: "rd-logs-models" },
    html("h3", { "aria-level": 2 }, "Shares by model"),
    table(["Model", "Calls", "Tokens", "Cost"], rows),
    html("p", { class: "rd-muted" }, notes.filter(Boolean).join(" ")),
  );
}

/** @param {Analysis} analysis */
export function logUse({ days, models, reading }) {
  const hasCost = reading.totals?.costUsd !== undefined;
  return html(
    "div",
    { class: "rd-logs-use" },
    days.some(({ prompt }) => prompt > 0) &&
      html(
        "div",
        { class: "rd-logs-days" },
        dayChart(days, hasCost ? costBasis(reading.totals) : ""),
        fold("days", ["Show the days as a table"], () => [dayTable(days)]),
      ),
    models.length > 0 && byModel(models, hasCost),
  );
}
