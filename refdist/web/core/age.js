// Ages are worked out when a page is read, which may be long after its build. The wording is that of refdist/library/age.py.

/**
 * @param {string} month "2026-06"
 * @param {Date} now
 */
export function monthsSince(month, now) {
  const [year, number] = month.split("-").map(Number);
  return Math.max(0, (now.getUTCFullYear() - year) * 12 + now.getUTCMonth() + 1 - number);
}

export const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** @param {string} month "2026-06" gives "Jun 2026". */
export const shortMonth = (month) => `${MONTHS[Number(month.slice(5, 7)) - 1]} ${month.slice(0, 4)}`;

/**
 * "19 Jan to 16 Feb 2026".
 * @param {{from: string, to: string}} period
 */
export function spellPeriod({ from, to }) {
  const [first, last] = [from, to].map((date) => `${Number(date.slice(8))} ${shortMonth(date)}`);
  if (from === to) return last;
  return `${from.slice(0, 4) === to.slice(0, 4) ? first.slice(0, -5) : first} to ${last}`;
}

/** @param {number} months */
export const spellAge = (months) => (months ? `${months} month${months === 1 ? "" : "s"} ago` : "this month");

/**
 * @param {number} months
 * @param {number} threshold
 */
export function applicabilityNote(months, threshold) {
  const note = "It describes this population at that time.";
  if (months < threshold) return note;
  return `${note} Harnesses have changed since, so the comparison is weaker, and nobody knows by how much.`;
}
