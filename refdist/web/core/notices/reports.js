// What must be said of a tool's report.

/** @satisfies {import("../notice.js").Wordings} */
export const REPORTS = {};
