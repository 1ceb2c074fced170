// Values that stand alone on a line. One under a label belongs to that label, known or not.

import { onlyUnit, splitUnit } from "../unit-words.js";
import { hasRole, holdsNumber, isValueCell, looksNumeric } from "./entry.js";

/** @import { Entry } from "./entry.js" */

/**
 * @typedef {object} Lone A line that is neither a known figure nor a table's row.
 * @property {number} line
 * @property {string} text
 */

const ABOVE_OR_BELOW = "this number could belong to the name above or below it. Put both on one line.";

/**
 * @param {Lone[]} run Lines that follow each other.
 * @param {(name: string) => boolean} isMetric
 * @returns {Entry[]}
 */
export function labelledEntries(run, isMetric) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {{name: string, unit?: string, blank?: Entry} | undefined} */
  let label;
  // Dashboards print a number over its name.
  const [first, last] = [run[0]?.text ?? "", run.at(-1)?.text ?? ""];
  const problem =
    looksNumeric(first) && !looksNumeric(last) && !last.endsWith(":") ? ABOVE_OR_BELOW : undefined;

  for (const { line, text } of run) {
    const name = text.replace(/ ?[:=]$/, "");
    const unit = onlyUnit(name);
    if (
      !isMetric(name) &&
      !unit &&
      (looksNumeric(text) ||
        (label?.blank && isValueCell(text)) ||
        (label?.blank && holdsNumber(text) && !/\d/.test(text)))
    ) {
      if (label?.blank && entries.at(-1) === label.blank) entries.pop();
      entries.push({ line, name: label?.name ?? "", text, unit: label?.unit, problem });
      // The label has had its value, so the next number is not that.
      if (!looksNumeric(text)) label = { name: text };
    } else if (unit) {
      label = { name: "", ...label, unit };
    } else if (hasRole(name, "value")) {
      label = { name: "", ...label, unit: splitUnit(name).unit };
    } else {
      label = { name, blank: isMetric(name) ? { line, name, text: "" } : undefined };
      if (label.blank) entries.push(label.blank);
    }
  }
  return entries;
}
