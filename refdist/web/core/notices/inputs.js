// Why a paste or a file was not read, or does not count.

/** @satisfies {import("../notice.js").Wordings} */
export const INPUTS = {};
