// What must be said of logs, and of figures measured from them.

/** @satisfies {import("../notice.js").Wordings} */
export const LOGS = {};
