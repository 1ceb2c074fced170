// The page puts a metric's title in place of an unknown name, so it needs that name as it stands in
// the text: with the spaces and marks that reading took out.

/** @import { Reading } from "../../core/reading.js" */

const TAKEN_OUT = "[\\s*_`\\\\\\u00ad\\u200b-\\u200f\\u2060]{0,20}";

/**
 * @param {Reading} reading
 * @param {string} text Before cleaning.
 * @returns {Reading} A name that is not found has no `nearest`, since nothing could be replaced.
 */
export function withNamesAsWritten(reading, text) {
  if (!reading.unknown?.some(({ line }) => line)) return reading;
  const lines = text.split(/\r{0,2}\n|[\r\u2028\u2029]/);
  const unknown = reading.unknown.map(({ nearest, ...each }) => {
    const letters = [...each.name.replace(/\s/g, "")].map((letter) =>
      letter.replace(/[$()*+.?[\\\]^{|}]/, "\\$&"),
    );
    const pattern = new RegExp(letters.join(TAKEN_OUT));
    const isOn = (/** @type {string} */ line) => pattern.test(line);
    // A label or a heading stands above its value. Only in JSON may the name follow.
    const above = lines.slice(0, each.line).findLastIndex(isOn);
    const index = above >= 0 ? above : lines.findIndex(isOn);
    const name = pattern.exec(lines[index] ?? "")?.[0];
    return name ? { ...each, name, line: index + 1, nearest } : each;
  });
  return { ...reading, unknown };
}
