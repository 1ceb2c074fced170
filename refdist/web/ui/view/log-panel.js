// The card for picked logs: progress while they are read, then filters, a chart and the report.

import { counted } from "../../core/format.js";
import { analyseLogs } from "../../host/analysis.js";
import { button, html } from "./elements.js";
import { cachedShareByDay } from "./log-days.js";
import { logFilters } from "./log-filters.js";
import { logReport } from "./log-report.js";

/** @import { Analysis } from "../../host/analysis.js" */
/** @import { PickedFile } from "../../core/records.js" */
/** @import { Catalog, Reading, Totals } from "../../core/types.js" */

const STYLESHEET = new URL("../css/logs.css", import.meta.url).href;
document.head.append(html("link", { rel: "stylesheet", href: STYLESHEET }));

/** @type {Reading} */
const FAILED = {
  format: "logs",
  label: "Agent logs",
  figures: {},
  problems: [
    "The logs could not be measured: the browser stopped or refused the background workers that read them. Reload the page and try again, with fewer files if there were very many.",
  ],
};

/** @param {Totals | undefined} totals */
function summaryOf(totals) {
  if (!totals) return "No model calls were found.";
  const { calls = 0, turns = 0, toolCalls = 0, sessions = 0 } = totals;
  if (calls === 0) return "No model calls match these filters.";
  return `Measured ${counted(calls, "model call")}, ${counted(toolCalls, "tool call")} and ${counted(turns, "turn")} in ${counted(sessions, "session")}.`;
}

/**
 * @param {PickedFile[]} files
 * @param {Catalog} catalog
 * @param {(state: {working: boolean, reading: Reading | null}) => void} onChange
 *   Never called before this returns, or after `close`.
 * @returns {{element: HTMLElement, close: () => void}}
 */
export function openLogs(files, catalog, onChange) {
  const status = html("p", { role: "status", tabindex: -1, class: "rd-logs-status" }, "Reading your logs…");
  const bar = html("progress", { max: 100, value: 0, "aria-label": "Logs read" });
  const progress = html("div", { class: "rd-logs-progress" }, bar, button("Cancel", cancel));
  const chart = html("div");
  const element = html("div", { class: "rd-logs" }, status, progress);
  /** @type {Reading | null} */
  let reading = null;
  let closed = false;

  const logs = analyseLogs(files, catalog.rows, {
    onProgress: (percent) => bar.setAttribute("value", String(percent)),
    onAnalysis: show,
    onFailure() {
      element.replaceChildren(status);
      settle("The logs could not be measured.", FAILED);
    },
  });
  queueMicrotask(() => closed || onChange({ working: true, reading }));

  /**
   * @param {string} message
   * @param {Reading | null} result
   */
  function settle(message, result) {
    status.textContent = message;
    // Focus would otherwise fall back to the top of the page with the Cancel button.
    if (progress.contains(document.activeElement)) status.focus();
    progress.remove();
    reading = result;
    onChange({ working: false, reading });
  }

  function cancel() {
    logs.stop();
    settle("Cancelled. Nothing was measured.", null);
  }

  /** @param {Analysis} analysis */
  function show({ reading: result, days, report, extent }) {
    if (!reading) {
      const filters = logFilters(extent, (filter) => {
        logs.setFilter(filter);
        onChange({ working: true, reading });
      });
      element.append(filters, chart, logReport(report));
    }
    chart.replaceChildren(days.length ? cachedShareByDay(days) : "");
    settle(summaryOf(result.totals), result);
  }

  function close() {
    closed = true;
    logs.stop();
  }

  return { element, close };
}
