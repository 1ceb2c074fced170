// A caution or a problem is a code and its fields. It becomes a sentence last, for the page or the terminal.

import { COMPARISONS } from "./notices/comparisons.js";
import { INPUTS } from "./notices/inputs.js";
import { LOGS } from "./notices/logs.js";
import { PAGE } from "./notices/page.js";
import { REPORTS } from "./notices/reports.js";
import { TABLES } from "./notices/tables.js";
import { TYPED } from "./notices/typed.js";

/** @import { Medium, Wordings } from "./types.js" */
/** @typedef {keyof typeof WORDINGS} Code */
/** @typedef {{code: Code, about?: string} & Record<string, any>} Coded `about` is said first, as in "Line 3: …". */

/**
 * A problem is always coded. A caution may be a sentence, which is only ever shown: one that was saved, or one
 * that a single format has and keeps beside its reader.
 * @typedef {Coded | string} Notice
 */

const WORDINGS = { ...INPUTS, ...TYPED, ...REPORTS, ...LOGS, ...TABLES, ...COMPARISONS, ...PAGE };

/**
 * @param {Code} code
 * @param {object} [fields] Plain data, since a notice may be sent from a worker.
 * @returns {Coded}
 */
export const notice = (code, fields) => ({ code, ...fields });

/**
 * @template {Notice} N
 * @param {string} subject
 * @param {N} said
 */
export const about = (subject, said) =>
  /** @type {N} */ (
    typeof said === "string"
      ? `${subject}: ${said}`
      : { .../** @type {Coded} */ (said), about: said.about ? `${subject}: ${said.about}` : subject }
  );

/**
 * @param {Notice} said
 * @param {Code} code
 * @returns {said is Coded}
 */
export const hasCode = (said, code) => typeof said !== "string" && said.code === code;

/** @type {Partial<Record<Code, string>>} Saved cautions have no code, so each has its released last words too. */
const SKEWING = {
  costIsLowerBound: "cost is a lower bound.",
  noCacheCounts: "count as uncached.",
  severalPeople: "the figures are the team's.",
};

/**
 * Whether a caution says that a figure is off, and not just taken over fewer calls.
 * @param {Notice} said
 */
export const skewsAFigure = (said) =>
  typeof said === "string" ? Object.values(SKEWING).some((end) => said.endsWith(end)) : said.code in SKEWING;

/**
 * @param {Notice} said
 * @param {Medium} [medium]
 * @returns {string}
 */
export function worded(said, medium = "page") {
  if (typeof said === "string") return said;
  const wording = /** @type {Wordings} */ (WORDINGS)[said.code];
  const sentence = typeof wording === "string" ? wording : wording(said, medium);
  return said.about ? `${said.about}: ${sentence}` : sentence;
}

/**
 * @template {Notice} N
 * @param {N[]} notices
 */
export const distinctNotices = (notices) => [
  ...new Map(notices.map((said) => [worded(said), said])).values(),
];

/**
 * Each sentence once.
 * @param {Notice[]} notices
 * @param {Medium} [medium]
 */
export const sentences = (notices, medium) => [...new Set(notices.map((said) => worded(said, medium)))];
