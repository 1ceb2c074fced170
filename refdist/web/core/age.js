// A static page outlives its build. The wording is that of refdist/library/age.py.

/**
 * @param {string} month "2026-06"
 * @param {Date} now
 */
export function monthsSince(month, now) {
  const [year, number] = month.split("-").map(Number);
  return Math.max(0, (now.getUTCFullYear() - year) * 12 + now.getUTCMonth() + 1 - number);
}

/** @param {number} months */
export const spellAge = (months) => `${months} month${months === 1 ? "" : "s"} ago`;

/**
 * @param {number} months
 * @param {number} threshold
 */
export function applicabilityNote(months, threshold) {
  const note = "It describes this population at that time.";
  if (months < threshold) return note;
  return `${note} Harnesses have changed since, so the comparison is weaker, and nobody knows by how much.`;
}
