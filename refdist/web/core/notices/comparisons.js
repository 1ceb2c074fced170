// What must be said of a period, and of a saved comparison.

/** @satisfies {import("../notice.js").Wordings} */
export const COMPARISONS = {};
