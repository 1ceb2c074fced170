// A day is a whole number: days since 1970 on the reader's own calendar.

const DAY_MILLISECONDS = 86_400_000;

/** @param {number} time */
export const dayOf = (time) =>
  Math.floor((time - new Date(time).getTimezoneOffset() * 60_000) / DAY_MILLISECONDS);

/** @param {string} date YYYY-MM-DD */
export const dayOfDate = (date) => Date.parse(date) / DAY_MILLISECONDS;

/** @param {number} day */
export const dateOfDay = (day) => new Date(day * DAY_MILLISECONDS).toISOString().split("T")[0];
