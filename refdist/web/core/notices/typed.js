// Why a typed figure was not read.

/** @satisfies {import("../notice.js").Wordings} */
export const TYPED = {};
