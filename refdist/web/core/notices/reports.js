// What must be said of a tool's report.

import { counted } from "../format.js";

/** @satisfies {import("../types.js").Wordings} */
export const REPORTS = {
  oneSession: "This is one session, not a workload.",
  oneCall: "This is one call, not a workload.",
  onlyLastReport: ({ count }) => `The paste holds ${count} of these reports. Only the last is used.`,
  runningTotals: ({ count }) =>
    `Counts that only rise are taken as running totals. Only the last is used, which leaves out ${counted(count, "report")}.`,
  mayBeFork:
    "If one of these sessions is a fork of another, the history that they share counts twice. Their logs count it once.",
  damagedReports: ({ count }) =>
    `This leaves out ${counted(count, "report")} with missing or damaged counts.`,
  damagedParts: ({ count, noun }) =>
    `This leaves out ${counted(count, noun)} with a missing or damaged count.`,
  damagedCsvRow: ({ line }) =>
    `Line ${line} is left out: a count of input tokens is blank, is not a whole number, or is in the wrong column.`,
  impossibleDate: ({ date }) =>
    `The report's date “${date}” does not exist, so its period is unknown. Its tokens are counted.`,
  incompleteContext: "Some rows of the report are missing or damaged. Copy all of `/context`.",
  damagedContextRows: ({ instead }) => `The report's rows are missing or damaged. ${instead}`,
  noMapping: "No publication here says which of this report's rows belong to which metric.",
};
