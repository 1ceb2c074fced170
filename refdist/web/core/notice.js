// A caution or a problem is a code and its fields. It becomes a sentence last, for the page or the terminal.

import { COMPARISONS } from "./notices/comparisons.js";
import { INPUTS } from "./notices/inputs.js";
import { LOGS } from "./notices/logs.js";
import { REPORTS } from "./notices/reports.js";
import { TYPED } from "./notices/typed.js";

/** @typedef {"page" | "terminal"} Medium */
/** @typedef {Record<string, string | ((fields: any, medium: Medium) => string)>} Wordings By code. */
/** @typedef {keyof typeof WORDINGS} Code */
/** @typedef {string | ({code: Code} & Record<string, any>)} Notice */

const WORDINGS = { ...INPUTS, ...TYPED, ...REPORTS, ...LOGS, ...COMPARISONS };

/**
 * @param {Code} code
 * @param {object} [fields] Plain data, since a notice may be sent from a worker.
 * @returns {Notice}
 */
export const notice = (code, fields) => ({ code, ...fields });

/**
 * @param {Notice} said
 * @param {Code} code
 */
export const hasCode = (said, code) => typeof said !== "string" && said.code === code;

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
