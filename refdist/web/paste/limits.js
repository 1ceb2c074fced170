/** The most text that one paste or file may hold, in UTF-8. */
export const MAX_TEXT_BYTES = 20 * 1024 * 1024;
