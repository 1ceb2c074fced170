// What became of each picked file.

import { counted, formatNumber } from "../../core/format.js";
import { html } from "./elements.js";

/** @import { SkipReason } from "../../core/records.js" */
/** @import { Report } from "../../measure/report.js" */

/** @type {Record<SkipReason, string>} */
const REASONS = {
  changed: "changed after being picked",
  unreadable: "could not be opened",
  compressed: "compressed with zstd",
  broken: "damaged",
  orphan: "a write-ahead log without its database",
  columns: "a column is missing or stands twice",
  table: "a table of calls that could not be read as it is",
  malformed: "not one JSON object to a line",
  contested: "claimed by two agents",
  foreign: "not a log of a known agent",
  empty: "empty",
  twin: "compressed copy of a plain log",
  twice: "picked more than once",
  unopened: "no log by name or folder, so not opened",
};

/** @param {Report["skipped"][number]} group */
const skippedGroup = ({ reason, count, paths }) =>
  html(
    "details",
    { class: "rd-fold" },
    html("summary", {}, `${counted(count, "file")}: ${REASONS[reason]}`),
    html(
      "ul",
      {},
      ...paths.map((path) => html("li", {}, html("code", {}, path))),
      count > paths.length && html("li", {}, `and ${formatNumber(count - paths.length)} more`),
    ),
  );

/** @param {Report} report */
export function logReport({ read, withoutCalls, skipped, tally, copies }) {
  const merged = [
    copies && `${counted(copies, "call")} logged again elsewhere`,
    tally.repeated && `${counted(tally.repeated, "line")} repeating a call's usage`,
  ].filter(Boolean);
  /** @type {[string, ...(string | Node)[]][]} */
  const entries = [
    [
      "Files read",
      formatNumber(read) + (withoutCalls ? ` (${formatNumber(withoutCalls)} without a model call)` : ""),
    ],
    ["Files skipped", ...(skipped.length ? skipped.map(skippedGroup) : ["0"])],
    ["Damaged lines", formatNumber(tally.damaged)],
    ["Copies merged", merged.join("; ") || "0"],
  ];
  if (tally.overlong) entries.push(["Lines too long", formatNumber(tally.overlong)]);
  return html(
    "div",
    { class: "rd-logs-report" },
    html("h3", { "aria-level": 2 }, "What was read"),
    html(
      "dl",
      {},
      ...entries.flatMap(([term, ...parts]) => [html("dt", {}, term), html("dd", {}, ...parts)]),
    ),
  );
}
