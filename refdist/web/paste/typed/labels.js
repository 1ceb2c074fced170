// Values that stand alone on a line. One under a label belongs to that label, known or not.

import { onlyUnit, splitUnit } from "../unit-words.js";
import { hasRole, holdsNumber, isValueCell, looksNumeric } from "./statement.js";

/** @import { Statement } from "./statement.js" */

/**
 * @typedef {object} Lone A line that is neither a known figure nor a table's row.
 * @property {number} line
 * @property {string} text
 */

/**
 * @param {Lone[]} run Lines that follow each other.
 * @param {(name: string) => boolean} isMetric
 * @returns {Statement[]}
 */
export function labelledStatements(run, isMetric) {
  /** @type {Statement[]} */
  const statements = [];
  /** @type {{name: string, unit?: string, blank?: Statement} | undefined} */
  let label;
  // Dashboards print a number over its name.
  const [first, last] = [run[0]?.text ?? "", run.at(-1)?.text ?? ""];
  /** @type {Statement["problem"]} */
  const problem =
    looksNumeric(first) && !looksNumeric(last) && !last.endsWith(":")
      ? { code: "nameAboveOrBelow" }
      : undefined;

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
      if (label?.blank && statements.at(-1) === label.blank) statements.pop();
      statements.push({ line, name: label?.name ?? "", text, unit: label?.unit, problem });
      // A value in words uses the label up: a number on the next line belongs to those words.
      if (!looksNumeric(text)) label = { name: text };
    } else if (unit) {
      label = { name: "", ...label, unit };
    } else if (hasRole(name, "value")) {
      label = { name: "", ...label, unit: splitUnit(name).unit };
    } else {
      label = { name, blank: isMetric(name) ? { line, name, text: "" } : undefined };
      if (label.blank) statements.push(label.blank);
    }
  }
  return statements;
}
