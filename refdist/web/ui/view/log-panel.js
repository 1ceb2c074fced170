// The card for picked logs: progress while they are read, then filters, a chart and the report.

import { counted } from "../../core/format.js";
import { button, html } from "./elements.js";
import { cachedShareByDay } from "./log-days.js";
import { logFilters } from "./log-filters.js";
import { logReport } from "./log-report.js";

/** @import { LogRun } from "../log-run.js" */
/** @import { Catalog } from "../../core/types.js" */
/** @import { Totals } from "../../core/reading.js" */

const STYLESHEET = new URL("../css/logs.css", import.meta.url).href;
document.head.append(html("link", { rel: "stylesheet", href: STYLESHEET }));

/** @param {Totals | undefined} totals */
function summaryOf(totals) {
  if (!totals) return "No model calls were found.";
  const { calls = 0, turns = 0, toolCalls = 0, sessions = 0 } = totals;
  if (calls === 0) return "No model calls match these filters.";
  return `Measured ${counted(calls, "model call")}, ${counted(toolCalls, "tool call")} and ${counted(turns, "turn")} in ${counted(sessions, "session")}.`;
}

const STATUS = {
  reading: "Reading your logs…",
  failed: "The logs could not be measured.",
  cancelled: "Cancelled. Nothing was measured.",
};

/** @type {WeakMap<LogRun, () => HTMLElement>} A panel is kept, so that its controls keep the focus. */
const panels = new WeakMap();

/**
 * @param {LogRun} run
 * @param {Catalog} catalog
 */
export function logPanel(run, catalog) {
  const draw = panels.get(run) ?? newPanel(run, catalog);
  panels.set(run, draw);
  return draw();
}

/**
 * @param {LogRun} run
 * @param {Catalog} catalog
 */
function newPanel(run, catalog) {
  const status = html("p", { role: "status", tabindex: -1, class: "rd-logs-status" });
  const bar = html("progress", { max: 100, value: 0, "aria-label": "Logs read" });
  const progress = html(
    "div",
    { class: "rd-logs-progress" },
    bar,
    button("Cancel", () => run.cancel()),
  );
  const chart = html("div");
  const element = html("div", { class: "rd-logs" }, status, progress);
  run.addEventListener("progress", () => bar.setAttribute("value", String(run.percent)));

  return () => {
    const { state, analysis } = run;
    const message = state === "measured" ? summaryOf(run.reading?.totals) : STATUS[state];
    if (status.textContent !== message) status.textContent = message;
    if (state === "reading") return element;
    // Focus would otherwise fall back to the top of the page with the Cancel button.
    if (progress.contains(document.activeElement)) status.focus();
    progress.remove();
    if (state === "failed") element.replaceChildren(status);
    if (analysis && !chart.parentNode) {
      const filters = logFilters(analysis.extent, catalog, (filter) => run.setFilter(filter));
      element.append(filters, chart, logReport(analysis.report));
    }
    chart.replaceChildren(analysis?.days.length ? cachedShareByDay(analysis.days) : "");
    return element;
  };
}
